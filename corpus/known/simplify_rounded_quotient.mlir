// `simplifySemiAffine` takes `(x - x mod s) floordiv s` and its `ceildiv` for 0, which holds only
// for `mod`
// pipeline: builtin.module(func.func(canonicalize))
// args: 5 2
// expect: wrong-result
// signature: canonicalize.wrong-index
// trigger: pass=folders,lower-affine,affine-loop-normalize,affine-loop-unroll,affine-loop-unroll-jam,affine-loop-tile,affine-parallelize,affine-scalrep,normalize-memrefs wrong-code divides-remainder division-by-symbol|semi-affine=affine.*|dynamic-shape=memref.*,vector.*
// shown by: mlir-runner
// affects: 19 20 21 22
func.func @f(%arg0: index, %arg1: index) -> index {
  %0 = affine.apply affine_map<()[s0, s1] -> ((s0 - s0 mod s1) floordiv s1)>()[%arg0, %arg1]
  return %0 : index
}
