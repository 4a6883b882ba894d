// The value that folds away is the result of a loop.
// pipeline: builtin.module(func.func(buffer-deallocation-simplification))
// expect: crash
// affects: 22
func.func @f(%arg0: memref<1xi32>, %arg1: memref<1xi32>) {
  %true = arith.constant true
  %0:2 = affine.for %arg2 = 0 to 2 iter_args(%arg3 = %arg0, %arg4 = %arg0) -> (memref<1xi32>, memref<1xi32>) {
    %2 = affine.for %arg5 = 0 to 1 iter_args(%arg6 = %arg0) -> (memref<1xi32>) {
      affine.yield %arg1 : memref<1xi32>
    }
    affine.yield %arg4, %2 : memref<1xi32>, memref<1xi32>
  }
  %1 = bufferization.dealloc (%arg0, %0#0 : memref<1xi32>, memref<1xi32>) if (%true, %true) retain (%arg0 : memref<1xi32>)
  return
}
