// A product that does not overflow is divided by its factor.
// pipeline: builtin.module(sccp)
// expect: wrong-result
// affects: 22
func.func @f(%arg0: memref<i32>, %arg1: i32) {
  %c1_i32 = arith.constant 1 : i32
  %0 = affine.for %arg2 = 0 to 2 iter_args(%arg3 = %c1_i32) -> (i32) {
    %1 = arith.muli %arg3, %arg1 overflow<nsw> : i32
    %2 = arith.divsi %1, %arg1 : i32
    memref.store %2, %arg0[] : memref<i32>
    %3 = arith.addi %arg3, %arg3 : i32
    affine.yield %3 : i32
  }
  return
}
