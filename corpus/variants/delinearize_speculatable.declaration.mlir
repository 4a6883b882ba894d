// The declaration alone.
// subject: effects
// args: 0
// expect: missed-effect
// affects: 22
func.func @f(%n: index) {
  %c2 = arith.constant 2 : index
  %0:2 = affine.delinearize_index %c2 into (2, %n) : index, index
  return
}
