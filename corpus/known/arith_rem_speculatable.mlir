// arith.remsi and arith.remui are declared speculatable, so generic LICM can introduce a division
// by zero.
// subject: effects
// args: 0
// expect: missed-effect
// signature: effects.arith.remsi.trap effects.arith.remui.trap licm.division-from-empty-loop
// affects: 19 22
// upstream: llvm/llvm-project#188263
func.func @f(%arg0: i32) {
  %0 = arith.remsi %arg0, %arg0 : i32
  return
}
