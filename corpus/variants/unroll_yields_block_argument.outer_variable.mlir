// The outer loop yields its own variable once the inner loop is gone.
// pipeline: builtin.module(func.func(affine-loop-unroll{unroll-factor=-1 unroll-full-threshold=3}))
// expect: wrong-result
// affects: 22
func.func @f(%x: index) -> index {
  %0 = affine.for %i = 0 to 2 iter_args(%a = %x) -> (index) {
    %1 = affine.for %j = 0 to 1 iter_args(%b = %x) -> (index) {
      %2 = arith.addi %x, %x : index
      affine.yield %i : index
    }
    affine.yield %1 : index
  }
  return %0 : index
}
