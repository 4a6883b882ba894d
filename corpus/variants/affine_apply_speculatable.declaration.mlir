// The declaration alone.
// subject: effects
// args: 0
// expect: missed-effect
// affects: 19 22
func.func @f(%arg0: index) {
  %0 = affine.apply affine_map<()[s0] -> (0 ceildiv s0)>()[%arg0]
  return
}
