// It gives up at an `affine.apply` whose operand it has made a vector
// pipeline: builtin.module(func.func(affine-super-vectorize{vectorize-reductions=true virtual-vector-size=2}))
// expect: invalid-ir
// affects: 22
#map = affine_map<()[s0] -> (s0 + 1)>
func.func @f(%arg0: i32) {
  %c1 = arith.constant 1 : index
  %0 = affine.for %arg1 = 0 to 2 iter_args(%arg2 = %arg0) -> (i32) {
    %1 = arith.index_cast %c1 : index to i32
    %2 = affine.apply #map()[%c1]
    %3 = arith.addi %arg2, %1 : i32
    affine.yield %3 : i32
  }
  return
}
