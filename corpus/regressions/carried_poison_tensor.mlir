// The cast is poison where its claim is wrong. It is no fault that only the result has to copy it.
// pipeline: builtin.module(func.func(canonicalize))
// expect: ok
func.func @f(%arg0: tensor<2x?xi32>, %arg1: tensor<?x?xi32>) -> tensor<2x?xi32> {
  %c2 = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = scf.for %arg2 = %c0 to %c2 step %c2 iter_args(%arg3 = %arg1) -> (tensor<?x?xi32>) {
    scf.yield %arg1 : tensor<?x?xi32>
  }
  %cast = tensor.cast %0 : tensor<?x?xi32> to tensor<2x?xi32>
  %1 = scf.for %arg2 = %c0 to %c2 step %c1 iter_args(%arg3 = %cast) -> (tensor<2x?xi32>) {
    %inserted_slice = tensor.insert_slice %arg0 into %arg0[0, 0] [2, %c2] [1, 1] : tensor<2x?xi32> into tensor<2x?xi32>
    scf.yield %inserted_slice : tensor<2x?xi32>
  }
  return %1 : tensor<2x?xi32>
}
