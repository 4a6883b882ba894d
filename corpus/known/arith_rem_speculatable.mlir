// `arith.remsi` and `arith.remui` are declared speculatable, so generic LICM can introduce a
// division by zero
// subject: effects
// args: 0
// expect: missed-effect
// signature: effects.arith.remsi.trap
// trigger: pass=effects wrong-answer witness=arith.remsi.trap,arith.remui.trap
// trigger: pass=loop-invariant-code-motion wrong-code may-not-run+op=arith.remsi,arith.remui ran-empty-loop
// trigger: pass=loop-invariant-code-motion wrong-code op=arith.remsi,arith.remui+at=scf.while|op=cf.assert,func.call op=scf.while,cf.assert
// trigger: pass=transform-interpreter wrong-code op=transform.structured.hoist_redundant_vector_transfers may-not-run+op=arith.remsi,arith.remui ran-empty-loop
// trigger: pass=transform-interpreter op=transform.structured.hoist_redundant_vector_transfers wrong-code op=arith.remsi,arith.remui+at=scf.while|op=cf.assert,func.call op=scf.while,cf.assert
// affects: 19 22
// upstream: llvm/llvm-project#188263
func.func @f(%arg0: i32) {
  %0 = arith.remsi %arg0, %arg0 : i32
  return
}
