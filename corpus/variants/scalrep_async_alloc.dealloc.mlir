// The token is that of the deallocation.
// pipeline: builtin.module(func.func(affine-scalrep))
// expect: invalid-ir
// affects: 22
func.func @f(%x: i32) {
  %m = memref.alloc() : memref<1xi32>
  affine.store %x, %m[0] : memref<1xi32>
  %0 = affine.load %m[0] : memref<1xi32>
  %t = gpu.dealloc async %m : memref<1xi32>
  gpu.wait [%t]
  return
}
