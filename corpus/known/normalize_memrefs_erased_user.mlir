// `normalize-memrefs` erases the access right after a cast, and its walk then visits that op
// pipeline: builtin.module(normalize-memrefs)
// expect: crash
// signature: normalize-memrefs.crash
// trigger: pass=normalize-memrefs crash laid-out-buffer feeds=memref.cast,memref.memory_space_cast>affine.*,memref.load,memref.store
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<1xi32, strided<[1], offset: 1>>) {
  %cast = memref.cast %arg0 : memref<1xi32, strided<[1], offset: 1>> to memref<1xi32, strided<[1], offset: 1>>
  %0 = affine.load %cast[0] : memref<1xi32, strided<[1], offset: 1>>
  return
}
