// Folding constants into a rank-reducing slice of a tensor drops the first dimensions of size 1,
// and not those that the slice dropped.
// pipeline: builtin.module(func.func(canonicalize))
// expect: invalid-ir
// signature: canonicalize.invalid-operand-type-and-result-type-are-cast-incompatible
// trigger: pass=canonicalize,linalg-fold-unit-extent-dims,linalg-fuse-elementwise-ops wrong-code|invalid-ir|crash|blow-up rank-reducing=tensor.* takes-index=tensor.extract_slice,tensor.insert_slice,tensor.parallel_insert_slice
// trigger: pass=transform-interpreter op=transform.apply_patterns*,transform.structured.fuse*,transform.structured.vectorize_children* wrong-code|invalid-ir|crash|blow-up rank-reducing=tensor.* takes-index=tensor.extract_slice,tensor.insert_slice,tensor.parallel_insert_slice
// upstream: llvm/llvm-project#178118
// affects: 16 19 20 21 22
func.func @f(%arg0: tensor<1x2x1xi32>) -> tensor<1x?xi32> {
  %c2 = arith.constant 2 : index
  %0 = tensor.extract_slice %arg0[0, 0, 0] [1, %c2, 1] [1, 1, 1] : tensor<1x2x1xi32> to tensor<1x?xi32>
  return %0 : tensor<1x?xi32>
}
