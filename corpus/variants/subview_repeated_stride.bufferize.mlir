// The verifier refuses the subview that bufferization infers.
// pipeline: builtin.module(one-shot-bufferize)
// expect: invalid-ir
// affects: 22
func.func @f() {
  %0 = tensor.empty() : tensor<1x2x1xi32>
  %s = tensor.extract_slice %0[0, 0, 0] [1, 1, 1] [1, 1, 2] : tensor<1x2x1xi32> to tensor<1x1xi32>
  return
}
