// `simplifyAdd` takes `x + (x floordiv c * c - 1)` for `x mod c`
// pipeline: builtin.module(func.func(affine-simplify-min-max))
// args: 3
// expect: wrong-result
// signature: affine-simplify-min-max.wrong-address
// trigger: pass=folders,lower-affine,affine-loop-normalize,affine-loop-unroll,affine-loop-unroll-jam,affine-loop-tile,affine-parallelize,affine-scalrep,normalize-memrefs,dependence wrong-code|wrong-answer rounds-down
// shown by: mlir-runner
// affects: 21 22
// upstream: llvm/llvm-project#181613
func.func @f(%arg0: memref<5xi32>, %arg1: index) {
  %0 = affine.apply affine_map<()[s0] -> ((s0 floordiv 2) * 2 - 1)>()[%arg1]
  %1 = affine.apply affine_map<()[s0, s1] -> (s0 + s1)>()[%arg1, %0]
  %2 = memref.load %arg0[%1] : memref<5xi32>
  affine.store %2, %arg0[0] : memref<5xi32>
  return
}
