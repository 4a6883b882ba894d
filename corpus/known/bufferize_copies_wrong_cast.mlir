// One-shot bufferization copies the result of a `tensor.cast` to a wrong shape, though it may go
// unused
// pipeline: builtin.module(one-shot-bufferize)
// args: true
// expect: undefined
// signature: one-shot-bufferize.undefined-copy
// trigger: pass=one-shot-bufferize wrong-code dynamic-shape=tensor.cast ran-into-poison=tensor.cast
// caveat: A cast to a wrong shape may be meant to be undefined even if unused, although it is declared pure.
// affects: 19 20 21 22
func.func @f(%arg0: tensor<1x1x1xi32>, %arg1: i1, %arg2: tensor<1x1x?xi32>) -> tensor<1x1xi32> {
  %cast = tensor.cast %arg2 : tensor<1x1x?xi32> to tensor<1x1x1xi32>
  %0 = arith.select %arg1, %arg0, %cast : tensor<1x1x1xi32>
  %collapsed = tensor.collapse_shape %0 [[0], [1, 2]] : tensor<1x1x1xi32> into tensor<1x1xi32>
  return %collapsed : tensor<1x1xi32>
}
