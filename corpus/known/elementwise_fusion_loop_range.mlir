// Elementwise fusion composes two maps into a plain dimension, from which a loop then takes the
// size of an operand that it covers only in part.
// pipeline: builtin.module(func.func(linalg-fuse-elementwise-ops))
// expect: invalid-ir
// signature: linalg-fuse-elementwise-ops.invalid-inferred-input-output-operand-has-shape-dimension-to
// trigger: pass=linalg-fuse-elementwise-ops invalid-ir|wrong-code compound-map may-feed=linalg.generic>linalg.generic
// affects: 16 19 20 21 22
func.func @f(%arg0: tensor<2x1xi32>, %arg1: tensor<1x1xi32>) -> tensor<1x1xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0 + d1, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%arg0 : tensor<2x1xi32>) outs(%arg0 : tensor<2x1xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<2x1xi32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (0, d1)>, affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%0, %arg1 : tensor<2x1xi32>, tensor<1x1xi32>) outs(%arg1 : tensor<1x1xi32>) {
  ^bb0(%in: i32, %in_0: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<1x1xi32>
  return %1 : tensor<1x1xi32>
}
