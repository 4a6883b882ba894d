// Data copy sends a vector access into its own buffer, but leaves it out of the regions that it
// transfers
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// expect: out-of-bounds
// signature: affine-data-copy-generate.outside-new-buffer
// trigger: pass=affine-data-copy-generate wrong-code wide-access
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<2xi32>) {
  %0 = affine.load %arg0[0] : memref<2xi32>
  %1 = affine.vector_load %arg0[0] : memref<2xi32>, vector<2xi32>
  return
}
