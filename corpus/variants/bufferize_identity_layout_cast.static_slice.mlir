// The slice is static, and a cast makes the length of its rows dynamic.
// pipeline: builtin.module(one-shot-bufferize{bufferize-function-boundaries=true function-boundary-type-conversion=identity-layout-map})
// expect: undefined
// affects: 22
func.func @f(%a: tensor<2x4xi32>) -> tensor<2x?xi32> {
  %s = tensor.extract_slice %a[0, 0] [2, 2] [1, 1] : tensor<2x4xi32> to tensor<2x2xi32>
  %k = tensor.cast %s : tensor<2x2xi32> to tensor<2x?xi32>
  return %k : tensor<2x?xi32>
}
