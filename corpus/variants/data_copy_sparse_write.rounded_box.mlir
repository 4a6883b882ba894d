// The box around a subscript with divisions is larger than the cells written.
// pipeline: builtin.module(func.func(affine-data-copy-generate{generate-dma=true}))
// expect: out-of-bounds
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<?xf32>) {
  %cst = arith.constant 2.000000e+00 : f32
  affine.for %arg1 = 0 to 1 {
    affine.store %cst, %arg0[((%arg1 floordiv 2) floordiv 2 - 1) * -2] : memref<?xf32>
  }
  return
}
