// The splat comes out of a branch.
// pipeline: builtin.module(func.func(canonicalize))
// args: 10 true
// expect: wrong-result
// affects: 21 22
func.func @f(%arg0: tensor<3x4xi32>, %arg1: i32, %arg2: i1) -> tensor<3x4xi32> {
  %cst = arith.constant dense<0> : tensor<9xi32>
  %0 = scf.if %arg2 -> (tensor<9xi32>) {
    scf.yield %cst : tensor<9xi32>
  } else {
    scf.yield %cst : tensor<9xi32>
  }
  %pack = linalg.pack %0 padding_value(%arg1 : i32) outer_dims_perm = [0] inner_dims_pos = [0] inner_tiles = [4] into %arg0 : tensor<9xi32> -> tensor<3x4xi32>
  return %pack : tensor<3x4xi32>
}
