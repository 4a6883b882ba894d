// A vector store of one element is not written back.
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// expect: wrong-result
// affects: 22
func.func @f(%a: memref<1xi32>, %w: vector<1xi32>) {
  %0 = affine.load %a[0] : memref<1xi32>
  affine.vector_store %w, %a[0] : memref<1xi32>, vector<1xi32>
  return
}
