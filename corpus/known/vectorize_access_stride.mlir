// The vectoriser treats a subscript such as `2 * i` or `i floordiv 2` as contiguous
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2}))
// expect: wrong-result
// signature: affine-super-vectorize.wrong-address
// trigger: pass=affine-super-vectorize wrong-code plain-loop+scaled-subscript
// affects: 16 19 20 21 22
// upstream: llvm/llvm-project#196973
func.func @f(%arg0: memref<2xi32>, %arg1: memref<2xi32>) {
  affine.for %arg2 = 0 to 2 {
    %0 = affine.load %arg0[-%arg2 + 1] : memref<2xi32>
    affine.store %0, %arg1[%arg2] : memref<2xi32>
  }
  return
}
