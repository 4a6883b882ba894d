// affine.apply is declared speculatable, though it may divide by a symbol that is 0.
// subject: effects
// args: 0
// expect: missed-effect
// signature: effects.affine.apply.trap effects.affine.max.trap effects.affine.min.trap licm.affine-expression-from-empty-loop
// affects: 19 22
func.func @f(%arg0: index) {
  %0 = affine.apply affine_map<()[s0] -> (0 ceildiv s0)>()[%arg0]
  return
}
