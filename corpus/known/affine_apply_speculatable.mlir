// `affine.apply` is declared speculatable, so generic LICM can introduce a division by a symbol
// that is 0
// pipeline: builtin.module(func.func(loop-invariant-code-motion))
// args: 0
// expect: undefined
// signature: licm.affine-expression-from-empty-loop
// trigger: pass=effects wrong-answer witness=affine.apply.trap,affine.min.trap,affine.max.trap
// trigger: pass=loop-invariant-code-motion wrong-code may-not-run+division-by-symbol ran-empty-loop
// trigger: pass=loop-invariant-code-motion wrong-code division-by-symbol+at=scf.while|op=cf.assert,func.call op=scf.while,cf.assert
// caveat: affine.apply is pure by design, and the dialect relies on that. Only a division by a symbol can trap.
// trigger: pass=transform-interpreter wrong-code op=transform.structured.hoist_redundant_vector_transfers may-not-run+division-by-symbol ran-empty-loop
// trigger: pass=transform-interpreter op=transform.structured.hoist_redundant_vector_transfers wrong-code division-by-symbol+at=scf.while|op=cf.assert,func.call op=scf.while,cf.assert
// affects: 16 19 20 21 22
func.func @f(%arg0: index, %arg1: memref<1xindex>) {
  affine.for %i = 0 to %arg0 {
    %0 = affine.apply affine_map<()[s0] -> (6 floordiv s0)>()[%arg0]
    affine.store %0, %arg1[0] : memref<1xindex>
  }
  return
}
