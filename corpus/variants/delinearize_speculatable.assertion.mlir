// The op moves above the assertion that guards it.
// pipeline: builtin.module(func.func(loop-invariant-code-motion))
// args: false 0
// expect: undefined
// affects: 22
func.func @f(%b: i1, %n: index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %c2 step %c1 {
    cf.assert %b, "no"
    %0:2 = affine.delinearize_index %c2 into (2, %n) : index, index
  }
  return
}
