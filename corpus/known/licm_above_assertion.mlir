// Affine LICM hoists a load or a division above a `cf.assert` that guards it
// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
// args: false 0
// expect: out-of-bounds
// signature: affine-licm.load-from-empty-loop
// trigger: pass=affine-loop-invariant-code-motion wrong-code op=cf.assert op=cf.assert,func.call+invariant-access|division-by-symbol|variable-index=memref.dim,tensor.dim|op=arith.div*,arith.rem*,arith.ceildiv*,arith.floordiv*,affine.delinearize_index,tensor.extract,tensor.insert
// affects: 19 20 21 22
func.func @f(%arg0: i1, %arg1: memref<1xi32>, %arg2: index) {
  affine.for %arg3 = 0 to 1 {
    cf.assert %arg0, "failed"
    %0 = affine.load %arg1[symbol(%arg2) - 1] : memref<1xi32>
  }
  return
}
