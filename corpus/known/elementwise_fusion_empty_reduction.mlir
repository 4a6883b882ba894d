// Elementwise fusion replaces an output that the body does not read by an empty tensor, though a
// reduction of no iterations leaves it as it was
// pipeline: builtin.module(func.func(linalg-fuse-elementwise-ops))
// expect: wrong-result
// signature: linalg-fuse-elementwise-ops.new-buffer-unfilled
// trigger: pass=linalg-fuse-elementwise-ops wrong-code dynamic-shape=linalg.generic ran-empty-loop !ran-into-poison=tensor.cast
// caveat: Only a dead op reads the output, and MLIR may mean an unread output to hold no value.
// shown by: mlir-runner
// affects: 16 19 20 21 22
func.func @f(%arg0: tensor<1x?x1x1xi32>, %arg1: tensor<1x1xi32>, %arg2: tensor<?x1x1x1xi32>) -> tensor<1xi32> {
  %c0_i32 = arith.constant 0 : i32
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d3, d1, d2, d0)>, affine_map<(d0, d1, d2, d3) -> (d1, d2, d3, d0)>, affine_map<(d0, d1, d2, d3) -> (d3, d0)>], iterator_types = ["parallel", "reduction", "reduction", "parallel"]} ins(%arg0, %arg2 : tensor<1x?x1x1xi32>, tensor<?x1x1x1xi32>) outs(%arg1 : tensor<1x1xi32>) {
  ^bb0(%in: i32, %in_0: i32, %out: i32):
    %1 = arith.andi %out, %c0_i32 : i32
    linalg.yield %c0_i32 : i32
  } -> tensor<1x1xi32>
  %collapsed = tensor.collapse_shape %0 [[0, 1]] : tensor<1x1xi32> into tensor<1xi32>
  return %collapsed : tensor<1xi32>
}
