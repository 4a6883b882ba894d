// In code that need not run, `lower-affine` fails on an expression whose divisor folds to 0, and
// leaves it under a lowered loop
// pipeline: builtin.module(func.func(lower-affine))
// expect: invalid-ir
// signature: lower-affine.invalid-operand-cannot-be-used-as-dimension-id
// trigger: pass=lower-affine invalid-ir|crash bad-divisor
// caveat: MLIR also reports that it does not support the divisor.
// affects: 19 20 21 22
func.func @f() {
  %c0 = arith.constant 0 : index
  affine.for %arg0 = 0 to 0 {
    %0 = affine.apply affine_map<(d0)[s0] -> (d0 mod s0)>(%arg0)[%c0]
    affine.if affine_set<(d0) : (d0 >= 0)>(%0) {
    }
  }
  return
}
