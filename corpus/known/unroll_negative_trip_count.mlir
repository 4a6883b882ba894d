// The cleanup loop of an unrolled loop runs when the original's bounds have crossed
// pipeline: builtin.module(func.func(affine-loop-unroll))
// expect: out-of-bounds
// signature: affine-loop-unroll.empty-loop-runs
// trigger: pass=affine-loop-unroll wrong-code at=affine.for+bounds-may-cross ran-empty-loop
// trigger: pass=affine-loop-unroll-jam wrong-code first-op+bounds-may-cross ran-empty-loop
// shown by: mlir-runner
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<1xi32>) {
  affine.for %arg1 = 0 to 3 {
    affine.for %arg2 = affine_map<(d0) -> (d0)>(%arg1) to 1 {
      %0 = affine.load %arg0[%arg1] : memref<1xi32>
    }
  }
  return
}
