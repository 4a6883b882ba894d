// Elementwise fusion puts a producer that reads its output into a consumer that visits that element
// several times.
// pipeline: builtin.module(func.func(linalg-fuse-elementwise-ops))
// args: 10
// expect: wrong-result
// signature: linalg-fuse-elementwise-ops.load-replaced
// trigger: pass=linalg-fuse-elementwise-ops wrong-code reads-output
// shown by: mlir-runner
// affects: 16 19 20 21 22
func.func @f(%arg0: tensor<2x2x2x1xi32>, %arg1: tensor<2x2x1xi32>, %arg2: tensor<1x2x2xi32>, %arg3: i32, %arg4: tensor<2x2x2xi32>) -> tensor<2x2x2xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d2, d0, d1)>, affine_map<(d0, d1, d2) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg1, %arg2 : tensor<2x2x1xi32>, tensor<1x2x2xi32>) outs(%arg1 : tensor<2x2x1xi32>) {
  ^bb0(%in: i32, %in_0: i32, %out: i32):
    %2 = arith.xori %out, %arg3 : i32
    linalg.yield %2 : i32
  } -> tensor<2x2x1xi32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d2, d3)>, affine_map<(d0, d1, d2, d3) -> (d0, d1, d2)>], iterator_types = ["parallel", "parallel", "parallel", "reduction"]} ins(%arg0, %0 : tensor<2x2x2x1xi32>, tensor<2x2x1xi32>) outs(%arg4 : tensor<2x2x2xi32>) {
  ^bb0(%in: i32, %in_0: i32, %out: i32):
    linalg.yield %in_0 : i32
  } -> tensor<2x2x2xi32>
  return %1 : tensor<2x2x2xi32>
}
