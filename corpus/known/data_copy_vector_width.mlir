// Data copy sizes its buffer for the first element of a vector access.
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// expect: out-of-bounds
// signature: affine-data-copy-generate.outside-new-buffer affine-data-copy-generate.new-buffer-stale-of-vector affine-data-copy-generate.write-lost-of-vector
// affects: 16 19 22
func.func @f(%arg0: memref<2xi32>) {
  %0 = affine.load %arg0[0] : memref<2xi32>
  %1 = affine.vector_load %arg0[0] : memref<2xi32>, vector<2xi32>
  return
}
