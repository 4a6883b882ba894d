// One-shot bufferization takes a `vector.transfer_write` of one row to overwrite the whole tensor.
// pipeline: builtin.module(one-shot-bufferize{bufferize-function-boundaries=true})
// expect: wrong-result
// signature: one-shot-bufferize.wrong-value
// trigger: pass=one-shot-bufferize wrong-code on-tensor=vector.transfer_write rank-reducing=vector.transfer_write|permuted-map
// affects: 19 20 21 22
func.func @f(%arg0: tensor<2x2xi32>, %arg1: vector<2xi32>) -> tensor<2x2xi32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %arg1, %arg0[%c0, %c0] : vector<2xi32>, tensor<2x2xi32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%arg0, %arg0 : tensor<2x2xi32>, tensor<2x2xi32>) outs(%arg0 : tensor<2x2xi32>) {
  ^bb0(%in: i32, %in_0: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<2x2xi32>
  return %0 : tensor<2x2xi32>
}
