// `affine-expand-index-ops` turns a valid symbol into an invalid one
// pipeline: builtin.module(func.func(affine-expand-index-ops))
// expect: invalid-ir
// signature: affine-expand-index-ops.invalid-operand-cannot-be-used-as-symbol
// trigger: pass=affine-expand-index-ops,affine-expand-index-ops-as-affine invalid-ir op=affine.delinearize_index,affine.linearize_index
// affects: 20 21 22
func.func @f(%arg0: memref<1xf32>, %arg1: index) {
  %cst = arith.constant 7.000000e+00 : f32
  affine.for %arg2 = 0 to 1 {
    %0:2 = affine.delinearize_index %arg1 into (1, 2) : index, index
    affine.store %cst, %arg0[symbol(%0#1)] : memref<1xf32>
  }
  return
}
