// The vectoriser gives vector operands to affine.min, affine.max and affine.linearize_index.
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=1}))
// expect: invalid-ir
// signature: affine-super-vectorize.invalid-operand-must-be-variadic-of-index-but-got affine-super-vectorize.invalid-operand-must-be-index-but-got affine-super-vectorize.invalid-result-must-be-index-but-got
// affects: 19 22
func.func @f(%arg0: index) {
  affine.for %arg1 = 0 to 1 {
    %0 = affine.min affine_map<()[s0] -> (0)>()[%arg0]
  }
  return
}
