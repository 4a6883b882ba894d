// The value that folds away is a cast that a branch yields.
// pipeline: builtin.module(func.func(buffer-deallocation-simplification))
// expect: crash
// affects: 19 20 21 22
func.func @f(%arg0: i1, %arg1: memref<1xi32>, %arg2: memref<1xi32>) {
  %0 = scf.if %arg0 -> memref<1xi32> {
    %cast = memref.cast %arg1 : memref<1xi32> to memref<1xi32>
    scf.yield %cast : memref<1xi32>
  } else {
    scf.yield %arg2 : memref<1xi32>
  }
  %1:3 = bufferization.dealloc (%arg1, %arg1, %arg1, %arg1 : memref<1xi32>, memref<1xi32>, memref<1xi32>, memref<1xi32>) if (%arg0, %arg0, %arg0, %arg0) retain (%arg1, %arg1, %0 : memref<1xi32>, memref<1xi32>, memref<1xi32>)
  return
}
