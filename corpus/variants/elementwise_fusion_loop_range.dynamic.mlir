// With a dynamic size the output verifies, and the result has another shape.
// pipeline: builtin.module(func.func(linalg-fuse-elementwise-ops))
// expect: wrong-result
// affects: 22
func.func @f(%arg0: tensor<3xi32>, %arg1: tensor<2x2xi32>, %arg2: tensor<?xi32>) -> tensor<?xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0 + d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<3xi32>) outs(%arg1 : tensor<2x2xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<2x2xi32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0) -> (0, d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%0 : tensor<2x2xi32>) outs(%arg2 : tensor<?xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<?xi32>
  return %1 : tensor<?xi32>
}
