// The argument is not writable, but the copy of its slice is.
// pipeline: builtin.module(one-shot-bufferize)
// args: 10
// expect: wrong-result
// affects: 22
func.func @f(%arg0: tensor<1xi32>, %arg1: tensor<1x1x1xi32>, %arg2: index) -> (tensor<1x1x1xi32>, tensor<1x1x1xi32>) {
  %cst = arith.constant dense<0> : tensor<1x1xi32>
  %extracted_slice = tensor.extract_slice %arg1[0, 0, 0] [1, 1, 1] [1, 1, 1] : tensor<1x1x1xi32> to tensor<1x1xi32>
  cf.br ^bb1(%arg2, %arg0 : index, tensor<1xi32>)
^bb1(%0: index, %1: tensor<1xi32>):  // pred: ^bb0
  %2 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d1)>, affine_map<(d0, d1) -> (d1, d0)>], iterator_types = ["parallel", "parallel"]} ins(%cst, %1 : tensor<1x1xi32>, tensor<1xi32>) outs(%extracted_slice : tensor<1x1xi32>) {
  ^bb0(%in: i32, %in_0: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<1x1xi32>
  %inserted_slice = tensor.insert_slice %extracted_slice into %arg1[0, 0, 0] [1, 1, 1] [1, 1, 1] : tensor<1x1xi32> into tensor<1x1x1xi32>
  return %arg1, %inserted_slice : tensor<1x1x1xi32>, tensor<1x1x1xi32>
}
