// Scalar replacement erases an asynchronous `gpu.alloc` or `gpu.dealloc` whose token is still used.
// pipeline: builtin.module(func.func(affine-scalrep))
// expect: invalid-ir
// signature: affine-scalrep.invalid-an-erased-value-is-still-used
// trigger: pass=affine-scalrep invalid-ir|crash several-results=gpu.alloc feeds=gpu.alloc>affine.store,affine.vector_store feeds=gpu.alloc>affine.load,affine.vector_load
// trigger: pass=affine-scalrep invalid-ir|crash op=affine.load,affine.vector_load op=affine.store,affine.vector_store feeds=gpu.dealloc>* updates-buffer
// affects: 19 20 21 22
func.func @f(%x: i32) {
  %m, %t = gpu.alloc async () : memref<1xi32>
  gpu.wait [%t]
  affine.store %x, %m[0] : memref<1xi32>
  %0 = affine.load %m[0] : memref<1xi32>
  return
}
