// An inner loop's carried value is replaced by its initial value.
// pipeline: builtin.module(func.func(affine-loop-coalescing))
// expect: wrong-result
// affects: 22
func.func @f(%arg0: memref<1xi32>, %arg1: memref<1xi32>) {
  %c0_i32 = arith.constant 0 : i32
  affine.for %arg2 = 0 to 1 {
    %0 = affine.for %arg3 = 0 to 2 iter_args(%arg4 = %c0_i32) -> (i32) {
      affine.store %arg4, %arg1[0] : memref<1xi32>
      %1 = affine.load %arg0[0] : memref<1xi32>
      affine.yield %1 : i32
    }
  }
  return
}
