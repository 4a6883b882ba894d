// pipeline: builtin.module(func.func(affine-loop-unroll{cleanup-unroll=true}))
// args: 10
// expect: wrong-result
// signature: affine-loop-unroll.wrong-carried-value
func.func @f(%arg0: memref<1xi32>, %arg1: i32) {
  %c0 = arith.constant 0 : index
  %0 = affine.for %arg2 = 0 to 2 iter_args(%arg3 = %c0) -> (index) {
    %2 = arith.addi %arg1, %arg1 : i32
    affine.yield %arg2 : index
  }
  %1 = arith.index_cast %0 : index to i32
  affine.store %1, %arg0[0] : memref<1xi32>
  return
}
