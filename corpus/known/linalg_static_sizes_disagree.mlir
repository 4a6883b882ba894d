// Canonicalisation makes the sizes of a structured op static although they disagree.
// pipeline: builtin.module(func.func(canonicalize))
// expect: invalid-ir
// signature: canonicalize.invalid-inferred-input-output-operand-has-shape-dimension-to
// trigger: pass=canonicalize,linalg-fold-unit-extent-dims,linalg-fuse-elementwise-ops invalid-ir dynamic-shape=linalg.* may-feed=tensor.extract_slice,tensor.cast,tensor.empty,tensor.pad>linalg.* !rank-reducing=tensor.*
// caveat: The op is undefined if it runs.
// affects: 19 20 21 22
func.func @f(%arg0: tensor<1xi32>, %arg1: tensor<2xi32>, %arg2: tensor<?xi32>) -> tensor<2xi32> {
  %0 = tensor.cast %arg0 : tensor<1xi32> to tensor<?xi32>
  %1 = tensor.cast %arg1 : tensor<2xi32> to tensor<?xi32>
  %2 = linalg.add ins(%0, %1 : tensor<?xi32>, tensor<?xi32>) outs(%arg2 : tensor<?xi32>) -> tensor<?xi32>
  %3 = tensor.cast %2 : tensor<?xi32> to tensor<2xi32>
  return %3 : tensor<2xi32>
}
