// The constant passes through a vector
// pipeline: builtin.module(func.func(canonicalize))
// args: 10
// expect: wrong-result
// affects: 21 22
func.func @f(%arg0: tensor<3x4xi32>, %arg1: i32, %arg2: tensor<9xi32>) -> tensor<3x4xi32> {
  %c0 = arith.constant 0 : index
  %cst = arith.constant dense<0> : tensor<9xi32>
  %0 = vector.transfer_read %cst[%c0], %arg1 {in_bounds = [true]} : tensor<9xi32>, vector<9xi32>
  %1 = vector.transfer_write %0, %arg2[%c0] {in_bounds = [true]} : vector<9xi32>, tensor<9xi32>
  %pack = linalg.pack %1 padding_value(%arg1 : i32) outer_dims_perm = [0] inner_dims_pos = [0] inner_tiles = [4] into %arg0 : tensor<9xi32> -> tensor<3x4xi32>
  return %pack : tensor<3x4xi32>
}
