// A slice of the empty tensor is inserted into it, so the copy overlaps.
// pipeline: builtin.module(one-shot-bufferize)
// expect: undefined
// affects: 22
func.func @f() -> tensor<4xi32> {
  %e = tensor.empty() : tensor<4xi32>
  %s = tensor.extract_slice %e[0] [3] [1] : tensor<4xi32> to tensor<3xi32>
  %1 = tensor.insert_slice %s into %e[1] [3] [1] : tensor<3xi32> into tensor<4xi32>
  return %1 : tensor<4xi32>
}
