// A `tensor.cast` is folded into the output of a `linalg.transpose`, which then folds to an input of
// another type.
// pipeline: builtin.module(func.func(canonicalize{top-down=false}))
// expect: invalid-ir
// signature: canonicalize.invalid-type-of-return-operand-doesn-match-function-result
// trigger: pass=canonicalize invalid-ir feeds=linalg.transpose>tensor.cast
// affects: 19 20 21 22
func.func @f(%arg0: tensor<?x1xi32>) -> tensor<1x1xi32> {
  %transposed = linalg.transpose ins(%arg0 : tensor<?x1xi32>) outs(%arg0 : tensor<?x1xi32>) permutation = [0, 1] 
  %cast = tensor.cast %transposed : tensor<?x1xi32> to tensor<1x1xi32>
  return %cast : tensor<1x1xi32>
}
