// The divisor is negative.
// pipeline: builtin.module(func.func(lower-affine))
// expect: invalid-ir
// affects: 22
func.func @f() {
  %c-1 = arith.constant -1 : index
  affine.for %arg0 = 0 to 0 {
    %0 = affine.apply affine_map<(d0)[s0] -> (d0 mod s0)>(%arg0)[%c-1]
    affine.if affine_set<(d0) : (d0 >= 0)>(%0) {
    }
  }
  return
}
