// `affine.delinearize_index` is declared speculatable, but is undefined for a basis that is not
// positive.
// pipeline: builtin.module(func.func(loop-invariant-code-motion))
// args: 0 0
// expect: undefined
// signature: licm.affine-expression-from-empty-loop
// trigger: pass=effects wrong-answer witness=affine.delinearize_index.trap
// trigger: pass=loop-invariant-code-motion wrong-code may-not-run+op=affine.delinearize_index ran-empty-loop
// trigger: pass=loop-invariant-code-motion wrong-code op=affine.delinearize_index+at=scf.while|op=cf.assert,func.call op=scf.while,cf.assert
// trigger: pass=transform-interpreter op=transform.structured.hoist_redundant_vector_transfers wrong-code may-not-run+op=affine.delinearize_index ran-empty-loop
// trigger: pass=transform-interpreter op=transform.structured.hoist_redundant_vector_transfers wrong-code op=affine.delinearize_index+at=scf.while|op=cf.assert,func.call op=scf.while,cf.assert
// affects: 20 21 22
func.func @f(%k: index, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %i = %c0 to %k step %c1 {
    %0:2 = affine.delinearize_index %c2 into (2, %n) : index, index
  }
  return
}
