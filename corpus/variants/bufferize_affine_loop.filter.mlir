// Nor does it know that of an `scf.for` that the filter leaves out
// pipeline: builtin.module(one-shot-bufferize{dialect-filter=tensor,linalg,bufferization})
// args: 10
// expect: wrong-result
// affects: 19 20 21 22
func.func @f(%arg0: memref<1x1xi32>, %arg1: i32, %arg2: tensor<1x1xi32>, %arg3: tensor<1xi32>) {
  %c3 = arith.constant 3 : index
  %c1 = arith.constant 1 : index
  %0 = linalg.fill ins(%arg1 : i32) outs(%arg2 : tensor<1x1xi32>) -> tensor<1x1xi32>
  scf.for %arg4 = %c1 to %c3 step %c1 {
    %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%0, %arg3 : tensor<1x1xi32>, tensor<1xi32>) outs(%0 : tensor<1x1xi32>) {
    ^bb0(%in: i32, %in_0: i32, %out: i32):
      %2 = arith.subi %in, %arg1 : i32
      linalg.yield %2 : i32
    } -> tensor<1x1xi32>
    bufferization.materialize_in_destination %1 in writable %arg0 : (tensor<1x1xi32>, memref<1x1xi32>) -> ()
  }
  return
}
