// Data copy sends an `affine.dma_start` into its own buffer, and does not write back what that
// wrote
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// args: 1
// expect: wrong-result
// signature: affine-data-copy-generate.write-lost
// trigger: pass=affine-data-copy-generate wrong-code together+other-user=affine.dma_start,affine.dma_wait
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<1xi32>, %arg1: index, %arg2: memref<1xi32>, %arg3: memref<1xi32>) {
  %0 = affine.load %arg0[0] : memref<1xi32>
  affine.dma_start %arg3[0], %arg0[0], %arg2[0], %arg1 : memref<1xi32>, memref<1xi32>, memref<1xi32>
  affine.dma_wait %arg2[0], %arg1 : memref<1xi32>
  return
}
