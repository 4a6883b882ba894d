// Another loop takes the memory of the erased one, so the IR is valid and the sum wrong.
// pipeline: builtin.module(func.func(affine-parallelize{parallel-reductions=true}))
// expect: wrong-result
// affects: 22
func.func @f(%arg0: memref<1xi32>, %arg1: i32, %arg2: i32) {
  %0 = affine.for %arg3 = 0 to 2 iter_args(%arg4 = %arg1) -> (i32) {
    %3 = arith.addi %arg4, %arg2 : i32
    affine.yield %3 : i32
  }
  %1 = affine.for %arg3 = 0 to 2 iter_args(%arg4 = %arg1) -> (i32) {
    %3 = arith.addi %arg4, %arg1 : i32
    affine.yield %3 : i32
  }
  %2 = affine.for %arg3 = 0 to 2 iter_args(%arg4 = %arg1) -> (i32) {
    %3 = arith.addi %arg4, %0 : i32
    affine.yield %3 : i32
  }
  affine.store %2, %arg0[0] : memref<1xi32>
  return
}
