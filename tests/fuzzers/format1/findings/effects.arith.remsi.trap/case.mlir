// subject: effects
// args: 0
// expect: missed-effect
// signature: effects.arith.remsi.trap
func.func @f(%arg0: i32) {
  %0 = arith.remsi %arg0, %arg0 : i32
  return
}
