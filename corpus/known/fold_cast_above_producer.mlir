// A `tensor.cast` to a shape that may be wrong is moved to an operand of the op that feeds it, though
// its result may go unused.
// pipeline: builtin.module(func.func(canonicalize))
// args: 3
// expect: undefined
// signature: canonicalize.undefined-load
// trigger: pass=canonicalize,linalg-fuse-elementwise-ops wrong-code may-feed=linalg.*>tensor.cast ran-into-poison=tensor.cast
// caveat: A cast to a wrong shape may be meant to be undefined even if unused, although it is declared pure.
// affects: 16 19 20 21 22
func.func @f(%arg0: tensor<1x1xi32>, %arg1: index, %arg2: tensor<?x1xi32>) -> tensor<1x1xi32> {
  %c0 = arith.constant 0 : index
  %0 = linalg.matmul ins(%arg2, %arg0 : tensor<?x1xi32>, tensor<1x1xi32>) outs(%arg2 : tensor<?x1xi32>) -> tensor<?x1xi32>
  %cast = tensor.cast %0 : tensor<?x1xi32> to tensor<1x1xi32>
  %1 = scf.for %arg3 = %arg1 to %c0 step %arg1 iter_args(%arg4 = %arg0) -> (tensor<1x1xi32>) {
    scf.yield %cast : tensor<1x1xi32>
  }
  return %1 : tensor<1x1xi32>
}
