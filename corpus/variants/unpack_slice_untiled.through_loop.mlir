// A loop between the two folds away first
// pipeline: builtin.module(func.func(canonicalize))
// expect: undefined
// affects: 21 22
func.func @f(%arg0: tensor<3x1x1x1xi32>, %arg1: tensor<1x3x1xi32>) -> tensor<1x2x1xi32> {
  %c3 = arith.constant 3 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  %unpack = linalg.unpack %arg0 outer_dims_perm = [1, 0, 2] inner_dims_pos = [0] inner_tiles = [1] into %arg1 : tensor<3x1x1x1xi32> -> tensor<1x3x1xi32>
  %0 = scf.for %arg2 = %c3 to %c3 step %c3 iter_args(%arg3 = %unpack) -> (tensor<1x3x1xi32>) {
    scf.yield %arg1 : tensor<1x3x1xi32>
  }
  %extracted_slice = tensor.extract_slice %0[0, %c0, 0] [1, %c2, 1] [1, %c1, 1] : tensor<1x3x1xi32> to tensor<1x?x1xi32>
  %cast = tensor.cast %extracted_slice : tensor<1x?x1xi32> to tensor<1x2x1xi32>
  return %cast : tensor<1x2x1xi32>
}
