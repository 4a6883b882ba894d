// With a load from the result, it crashes.
// pipeline: builtin.module(normalize-memrefs)
// expect: crash
// signature: normalize-memrefs.crash
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<1xi32, strided<[1], offset: 1>>) {
  %cast = memref.cast %arg0 : memref<1xi32, strided<[1], offset: 1>> to memref<1xi32, strided<[1], offset: 1>>
  %0 = affine.load %cast[0] : memref<1xi32, strided<[1], offset: 1>>
  return
}
