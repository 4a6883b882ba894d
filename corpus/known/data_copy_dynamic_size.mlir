// Data copy's DMA reads the wrong cells of a buffer with a dynamic inner size
// pipeline: builtin.module(func.func(affine-data-copy-generate{generate-dma=true}))
// expect: wrong-result
// signature: affine-data-copy-generate.copy-from-wrong-address
// trigger: pass=affine-data-copy-generate wrong-code dynamic-rows
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<2x?xi32>) {
  %0 = affine.load %arg0[1, 0] : memref<2x?xi32>
  affine.store %0, %arg0[0, 0] : memref<2x?xi32>
  return
}
