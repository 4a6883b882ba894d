// Simplification crashes on repeated division by one symbol
// pipeline: builtin.module(func.func(canonicalize))
// expect: crash
// signature: canonicalize.crash-in-getaffinebinaryopexpr
// trigger: pass=* crash divides-twice-by-symbol
// trigger: pass=folders,lower-affine,affine-loop-normalize,affine-loop-unroll,affine-loop-unroll-jam,affine-loop-tile wrong-code divides-twice-by-symbol !divides-remainder
// affects: 16 19 20 21 22
func.func @f(%arg0: index) {
  %0 = affine.apply affine_map<()[s0] -> ((((1 floordiv s0) * s0) floordiv s0) floordiv s0)>()[%arg0]
  %1 = arith.index_cast %0 : index to i32
  return
}
