// Each row goes through fast memory and back.
// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
// expect: ok
func.func @f(%in: memref<4x4xi32>, %out: memref<4x4xi32>, %scale: memref<1xi32>) {
  %c4 = arith.constant 4 : index
  %row = memref.alloc() : memref<4xi32, 1>
  %inTag = memref.alloc() : memref<1xi32>
  %outTag = memref.alloc() : memref<1xi32>
  affine.for %i = 0 to 4 {
    affine.dma_start %in[%i, 0], %row[0], %inTag[0], %c4 : memref<4x4xi32>, memref<4xi32, 1>, memref<1xi32>
    affine.dma_wait %inTag[0], %c4 : memref<1xi32>
    affine.for %j = 0 to 4 {
      %factor = affine.load %scale[0] : memref<1xi32>
      %cell = affine.load %row[%j] : memref<4xi32, 1>
      %scaled = arith.muli %cell, %factor : i32
      affine.store %scaled, %row[%j] : memref<4xi32, 1>
    }
    affine.dma_start %row[0], %out[%i, 0], %outTag[0], %c4 : memref<4xi32, 1>, memref<4x4xi32>, memref<1xi32>
    affine.dma_wait %outTag[0], %c4 : memref<1xi32>
  }
  memref.dealloc %row : memref<4xi32, 1>
  return
}
