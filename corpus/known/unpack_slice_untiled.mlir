// A slice is folded into a `linalg.unpack` along a dimension that is not tiled, whose sizes then
// disagree.
// pipeline: builtin.module(func.func(canonicalize))
// expect: invalid-ir
// signature: canonicalize.invalid-expected-for-the-packed-domain-value-got
// trigger: pass=canonicalize,transform-interpreter invalid-ir|wrong-code may-feed=linalg.unpack,tensor.unpack>tensor.extract_slice
// upstream: llvm/llvm-project#181840
// affects: 22
func.func @f(%arg0: tensor<2x2x1xi32>, %arg1: tensor<2x2xi32>) -> tensor<2x1xi32> {
  %unpack = linalg.unpack %arg0 outer_dims_perm = [0, 1] inner_dims_pos = [0] inner_tiles = [1] into %arg1 : tensor<2x2x1xi32> -> tensor<2x2xi32>
  %extracted_slice = tensor.extract_slice %unpack[0, 0] [2, 1] [1, 1] : tensor<2x2xi32> to tensor<2x1xi32>
  return %extracted_slice : tensor<2x1xi32>
}
