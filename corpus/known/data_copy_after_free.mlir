// Data copy writes back after the buffer's `dealloc`
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// args: 10
// expect: lifetime
// signature: affine-data-copy-generate.use-after-free
// trigger: pass=affine-data-copy-generate wrong-code together+other-user=memref.dealloc,bufferization.dealloc
// affects: 16 19 20 21 22
func.func @f(%arg0: i32) {
  %alloc = memref.alloc() : memref<1xi32>
  affine.store %arg0, %alloc[0] : memref<1xi32>
  memref.dealloc %alloc : memref<1xi32>
  return
}
