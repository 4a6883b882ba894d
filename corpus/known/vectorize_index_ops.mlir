// The vectoriser gives vector operands to `affine.min`, `affine.max` and `affine.linearize_index`
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=1}))
// expect: invalid-ir
// signature: affine-super-vectorize.invalid-operand-must-be-variadic-of-index-but-got
// trigger: pass=affine-super-vectorize invalid-ir plain-loop+op=affine.min,affine.max,affine.linearize_index,affine.delinearize_index,memref.*,gpu.*
// affects: 16 19 20 21 22
func.func @f(%arg0: index) {
  affine.for %arg1 = 0 to 1 {
    %0 = affine.min affine_map<()[s0] -> (0)>()[%arg0]
  }
  return
}
