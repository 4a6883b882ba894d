// An insertion between the two folds away first
// pipeline: builtin.module(func.func(canonicalize))
// expect: undefined
// affects: 21 22
func.func @f(%arg0: tensor<4x2x3x3xi32>, %arg1: tensor<4x3x4xi32>) -> tensor<4x2x4xi32> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  %unpack = linalg.unpack %arg0 outer_dims_perm = [2, 0, 1] inner_dims_pos = [0] inner_tiles = [3] into %arg1 : tensor<4x2x3x3xi32> -> tensor<4x3x4xi32>
  %inserted_slice = tensor.insert_slice %unpack into %arg1[0, 0, 0] [4, 3, 4] [1, 1, 1] : tensor<4x3x4xi32> into tensor<4x3x4xi32>
  %extracted_slice = tensor.extract_slice %inserted_slice[0, %c0, 0] [4, %c2, 4] [1, %c1, 1] : tensor<4x3x4xi32> to tensor<4x?x4xi32>
  %cast = tensor.cast %extracted_slice : tensor<4x?x4xi32> to tensor<4x2x4xi32>
  return %cast : tensor<4x2x4xi32>
}
