// The dead argument is a block's, and there is no call.
// pipeline: builtin.module(remove-dead-values)
// expect: crash
// affects: 22
func.func @f(%arg0: memref<i32>, %arg1: i32) {
  %0 = arith.addi %arg1, %arg1 : i32
  cf.br ^bb1(%0 : i32)
^bb1(%1: i32):  // pred: ^bb0
  %2 = affine.for %arg2 = 0 to 2 iter_args(%arg3 = %1) -> (i32) {
    memref.store %arg1, %arg0[] : memref<i32>
    affine.yield %arg3 : i32
  }
  return
}
