// Scalar replacement erases an unread buffer with the `gpu.dealloc` that waits
// pipeline: builtin.module(func.func(affine-scalrep))
// expect: undefined
// affects: 22
func.func @f(%arg0: memref<2xi32>, %arg1: i32) {
  %memref = gpu.alloc  () : memref<2xi32>
  affine.store %arg1, %memref[0] : memref<2xi32>
  %0 = affine.load %memref[0] : memref<2xi32>
  %1 = gpu.memset async %arg0, %0 : memref<2xi32>, i32
  gpu.dealloc [%1] %memref : memref<2xi32>
  return
}
