// subject: effects
// args: 0
// expect: missed-effect
// signature: effects.arith.floordivsi.trap
func.func @f(%arg0: i32) {
  %0 = arith.floordivsi %arg0, %arg0 : i32
  return
}
