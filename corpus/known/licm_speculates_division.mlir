// `isOpLoopInvariant` does not ask whether an op may trap, so a division leaves a loop that may not
// run
// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
// args: 0 0
// expect: undefined
// signature: affine-licm.division-from-empty-loop
// trigger: pass=affine-loop-invariant-code-motion wrong-code may-not-run+op=arith.div*,arith.rem*,arith.ceildiv*,arith.floordiv*,affine.delinearize_index,tensor.extract,tensor.insert|division-by-symbol|variable-index=memref.dim,tensor.dim ran-empty-loop
// affects: 16 19 20 21 22
func.func @f(%arg0: index, %arg1: i32) {
  affine.for %arg2 = 0 to %arg0 {
    %0 = arith.divsi %arg1, %arg1 : i32
  }
  return
}
