// The cast is an input that its user does not read
// pipeline: builtin.module(func.func(canonicalize))
// args: 10
// expect: undefined
// affects: 16 19 20 21 22
func.func @f(%arg0: i32, %arg1: tensor<1x1xi32>, %arg2: tensor<1x?x?x1xi32>, %arg3: tensor<?x1xi32>) -> tensor<1x1xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d3, d2, d0, d1)>, affine_map<(d0, d1, d2, d3) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction", "reduction"]} ins(%arg2 : tensor<1x?x?x1xi32>) outs(%arg3 : tensor<?x1xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %arg0 : i32
  } -> tensor<?x1xi32>
  %cast = tensor.cast %0 : tensor<?x1xi32> to tensor<1x1xi32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%cast : tensor<1x1xi32>) outs(%arg1 : tensor<1x1xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %arg0 : i32
  } -> tensor<1x1xi32>
  return %1 : tensor<1x1xi32>
}
