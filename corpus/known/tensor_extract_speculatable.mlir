// `tensor.extract` and `tensor.insert` are declared speculatable, so generic LICM can introduce an
// access out of bounds.
// pipeline: builtin.module(func.func(loop-invariant-code-motion))
// args: -1 -2
// expect: out-of-bounds
// signature: licm.load-from-empty-loop
// trigger: pass=loop-invariant-code-motion wrong-code may-not-run+op=tensor.extract,tensor.insert ran-empty-loop
// trigger: pass=loop-invariant-code-motion wrong-code op=tensor.extract,tensor.insert+at=scf.while|op=cf.assert,func.call op=scf.while,cf.assert
// trigger: pass=transform-interpreter op=transform.structured.hoist_redundant_vector_transfers wrong-code may-not-run+op=tensor.extract,tensor.insert ran-empty-loop
// trigger: pass=transform-interpreter op=transform.structured.hoist_redundant_vector_transfers wrong-code op=tensor.extract,tensor.insert+at=scf.while|op=cf.assert,func.call op=scf.while,cf.assert
// caveat: The ops' descriptions leave an index out of bounds open. Runtime verification rejects it, and bufferization makes a load or a store of it.
// affects: 16 19 20 21 22
func.func @f(%k: index, %n: index, %t: tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %k step %c1 {
    %0 = tensor.extract %t[%n] : tensor<2xi32>
  }
  return
}
