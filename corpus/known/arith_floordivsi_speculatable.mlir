// `arith.floordivsi` is declared speculatable
// subject: effects
// args: 0
// expect: missed-effect
// signature: effects.arith.floordivsi.trap
// trigger: pass=effects wrong-answer witness=arith.floordivsi.trap
// trigger: pass=loop-invariant-code-motion wrong-code may-not-run+op=arith.floordivsi ran-empty-loop
// trigger: pass=loop-invariant-code-motion wrong-code op=arith.floordivsi+at=scf.while|op=cf.assert,func.call op=scf.while,cf.assert
// trigger: pass=transform-interpreter wrong-code op=transform.structured.hoist_redundant_vector_transfers may-not-run+op=arith.floordivsi ran-empty-loop
// trigger: pass=transform-interpreter op=transform.structured.hoist_redundant_vector_transfers wrong-code op=arith.floordivsi+at=scf.while|op=cf.assert,func.call op=scf.while,cf.assert
// affects: 19 22
func.func @f(%arg0: i32) {
  %0 = arith.floordivsi %arg0, %arg0 : i32
  return
}
