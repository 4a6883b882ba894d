// The op writes a slice of the shared output.
// pipeline: builtin.module(one-shot-bufferize{bufferize-function-boundaries=true})
// args: 0
// expect: wrong-result
// affects: 19 20 21 22
func.func @f(%arg0: tensor<1x1x1xi32>, %arg1: index, %arg2: tensor<1x1xi32>) -> tensor<1x1xi32> {
  %0:2 = scf.forall (%arg3) in (1) shared_outs(%arg4 = %arg0, %arg5 = %arg0) -> (tensor<1x1x1xi32>, tensor<1x1x1xi32>) {
    %extracted_slice = tensor.extract_slice %arg4[%arg1, 0, 0] [1, 1, 1] [1, 1, 1] : tensor<1x1x1xi32> to tensor<1x1x1xi32>
    %2 = linalg.add ins(%arg0, %arg0 : tensor<1x1x1xi32>, tensor<1x1x1xi32>) outs(%extracted_slice : tensor<1x1x1xi32>) -> tensor<1x1x1xi32>
    scf.forall.in_parallel {
    }
  }
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d1, d2)>, affine_map<(d0, d1, d2) -> (d1, d2, d0)>, affine_map<(d0, d1, d2) -> (d0, d1)>], iterator_types = ["parallel", "parallel", "reduction"]} ins(%0#0, %arg0 : tensor<1x1x1xi32>, tensor<1x1x1xi32>) outs(%arg2 : tensor<1x1xi32>) {
  ^bb0(%in: i32, %in_0: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<1x1xi32>
  return %1 : tensor<1x1xi32>
}
