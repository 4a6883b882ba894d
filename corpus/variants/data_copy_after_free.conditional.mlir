// A `bufferization.dealloc` frees the buffer.
// pipeline: builtin.module(func.func(affine-data-copy-generate{generate-dma=false}))
// expect: lifetime
// affects: 22
func.func @f(%v: i32) {
  %b = memref.alloc() : memref<1xi32>
  %true = arith.constant true
  affine.store %v, %b[0] : memref<1xi32>
  bufferization.dealloc (%b : memref<1xi32>) if (%true)
  return
}
