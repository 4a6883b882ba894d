// The value that folds away is a subview of the whole buffer.
// pipeline: builtin.module(func.func(buffer-deallocation-simplification))
// expect: crash
// affects: 22
func.func @f(%p: i1, %a: memref<1xi32>, %b: memref<1xi32>) {
  %0 = scf.if %p -> memref<1xi32> {
    %v = memref.subview %a[0] [1] [1] : memref<1xi32> to memref<1xi32>
    scf.yield %v : memref<1xi32>
  } else {
    scf.yield %b : memref<1xi32>
  }
  %1:3 = bufferization.dealloc (%a, %a, %a, %a : memref<1xi32>, memref<1xi32>, memref<1xi32>, memref<1xi32>) if (%p, %p, %p, %p) retain (%a, %a, %0 : memref<1xi32>, memref<1xi32>, memref<1xi32>)
  return
}
