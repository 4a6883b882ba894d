// An output that the body does not read is replaced by an empty tensor, though a reduction of no
// terms keeps it.
// pipeline: builtin.module(func.func(linalg-fuse-elementwise-ops))
// expect: wrong-result
// signature: linalg-fuse-elementwise-ops.new-buffer-unfilled
// trigger: pass=linalg-fuse-elementwise-ops wrong-code dynamic-shape=linalg.generic ran-empty-loop !reads-output
// affects: 16 19 22
func.func @f(%arg0: tensor<1x1x?xi32>, %arg1: tensor<1x?x1xi32>, %arg2: tensor<1x1xi32>, %arg3: i32) -> tensor<1x1xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (0, d1, d2)>, affine_map<(d0, d1, d2) -> (d1, d2, d0)>, affine_map<(d0, d1, d2) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction"]} ins(%arg0, %arg0, %arg1 : tensor<1x1x?xi32>, tensor<1x1x?xi32>, tensor<1x?x1xi32>) outs(%arg2 : tensor<1x1xi32>) {
  ^bb0(%in: i32, %in_0: i32, %in_1: i32, %out: i32):
    linalg.yield %arg3 : i32
  } -> tensor<1x1xi32>
  return %0 : tensor<1x1xi32>
}
