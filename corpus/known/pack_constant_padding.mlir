// The folder of `linalg.pack` makes a splat of a splat, whatever the padding.
// pipeline: builtin.module(func.func(canonicalize))
// args: 10
// expect: wrong-result
// signature: canonicalize.wrong-value
// trigger: pass=folders,lower-affine,transform-interpreter wrong-code constant-tensor=linalg.pack,tensor.pack
// affects: 21 22
func.func @f(%arg0: tensor<3x4xi32>, %arg1: i32) -> tensor<3x4xi32> {
  %cst = arith.constant dense<0> : tensor<9xi32>
  %pack = linalg.pack %cst padding_value(%arg1 : i32) outer_dims_perm = [0] inner_dims_pos = [0] inner_tiles = [4] into %arg0 : tensor<9xi32> -> tensor<3x4xi32>
  return %pack : tensor<3x4xi32>
}
