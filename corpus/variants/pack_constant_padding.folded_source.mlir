// The source is a constant only once two ops have been folded
// pipeline: builtin.module(func.func(linalg-generalize-named-ops))
// args: 10
// expect: wrong-result
// affects: 21 22
func.func @f(%arg0: tensor<3x4xi32>, %arg1: i32, %arg2: tensor<9xi32>) -> tensor<3x4xi32> {
  %extracted_slice = tensor.extract_slice %arg2[0] [9] [1] : tensor<9xi32> to tensor<9xi32>
  %0 = arith.xori %extracted_slice, %arg2 : tensor<9xi32>
  %pack = linalg.pack %0 padding_value(%arg1 : i32) outer_dims_perm = [0] inner_dims_pos = [0] inner_tiles = [4] into %arg0 : tensor<9xi32> -> tensor<3x4xi32>
  return %pack : tensor<3x4xi32>
}
