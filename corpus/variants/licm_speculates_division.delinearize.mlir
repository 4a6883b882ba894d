// The division is that of an `affine.delinearize_index`.
// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
// args: 0 0
// expect: undefined
// affects: 22
func.func @f(%k: index, %n: index) {
  %c2 = arith.constant 2 : index
  affine.for %i = 0 to %k {
    %0:2 = affine.delinearize_index %c2 into (2, %n) : index, index
  }
  return
}
