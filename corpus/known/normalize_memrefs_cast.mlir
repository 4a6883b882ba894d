// `normalize-memrefs` changes the operand of a `memref.cast` and not its result
// pipeline: builtin.module(normalize-memrefs)
// expect: invalid-ir
// signature: normalize-memrefs.invalid-operand-type-and-result-type-are-cast-incompatible
// trigger: pass=normalize-memrefs invalid-ir laid-out-buffer op=memref.cast
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<1x1xi32, strided<[1, 1], offset: 1>>) {
  %cast = memref.cast %arg0 : memref<1x1xi32, strided<[1, 1], offset: 1>> to memref<1x?xi32, strided<[1, 1], offset: 1>>
  return
}
