// The user of the wrong type is a loop.
// pipeline: builtin.module(func.func(canonicalize{top-down=false}))
// expect: invalid-ir
// affects: 19 20 21 22
func.func @f(%arg0: tensor<6x5xi32>, %arg1: index, %arg2: tensor<6x4xi32>, %arg3: i32, %arg4: tensor<4x1xi32>, %arg5: tensor<?x5xi32>) -> tensor<6x5xi32> {
  %c1 = arith.constant 1 : index
  %extracted = tensor.extract %arg2[%arg1, %arg1] : tensor<6x4xi32>
  %transposed = linalg.transpose ins(%arg5 : tensor<?x5xi32>) outs(%arg5 : tensor<?x5xi32>) permutation = [0, 1] 
  %cast = tensor.cast %transposed : tensor<?x5xi32> to tensor<6x5xi32>
  %0:2 = scf.for %arg6 = %arg1 to %c1 step %c1 iter_args(%arg7 = %arg0, %arg8 = %cast) -> (tensor<6x5xi32>, tensor<6x5xi32>) {
    %extracted_0 = tensor.extract %arg8[%arg1, %arg1] : tensor<6x5xi32>
    %1 = linalg.fill ins(%extracted_0 : i32) outs(%arg4 : tensor<4x1xi32>) -> tensor<4x1xi32>
    %padded = tensor.pad %1 nofold low[2, 2] high[0, 2] {
    ^bb0(%arg9: index, %arg10: index):
      tensor.yield %arg3 : i32
    } : tensor<4x1xi32> to tensor<6x5xi32>
    %extracted_slice = tensor.extract_slice %padded[0, 0] [2, 2] [1, 1] : tensor<6x5xi32> to tensor<2x2xi32>
    %inserted_slice = tensor.insert_slice %extracted_slice into %arg0[0, 0] [2, 2] [1, 1] : tensor<2x2xi32> into tensor<6x5xi32>
    scf.yield %inserted_slice, %arg0 : tensor<6x5xi32>, tensor<6x5xi32>
  }
  return %0#0 : tensor<6x5xi32>
}
