// `getMultiLevelStrides` misses a stride if the dimension outside it spans one element, so the DMA
// takes the cells for contiguous
// pipeline: builtin.module(func.func(affine-data-copy-generate{generate-dma=true}))
// args: 10
// expect: wrong-result
// signature: affine-data-copy-generate.new-buffer-stale
// trigger: pass=affine-data-copy-generate wrong-code option=generate-dma rank=3
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<2x1x2xi32>, %arg1: i32) {
  affine.for %arg2 = 0 to 2 {
    affine.store %arg1, %arg0[%arg2, 0, 0] : memref<2x1x2xi32>
  }
  return
}
