// Fusion drops a slice's bounds on the loops around both nests, so the slice also runs in their
// other iterations, where the producer does not
// pipeline: builtin.module(func.func(affine-loop-fusion{maximal=true}))
// args: 10
// expect: wrong-result
// signature: affine-loop-fusion.empty-loop-runs
// trigger: pass=affine-loop-fusion wrong-code nests-share-buffer+in-loop+may-not-run|nests-cover-differently
// shown by: mlir-runner
// affects: 19 20 21 22
func.func @f(%arg0: memref<3xi32>, %arg1: i32) {
  affine.for %arg2 = 0 to 2 {
    affine.for %arg3 = 2 to affine_map<(d0) -> (d0 * 2 + 1)>(%arg2) {
      affine.store %arg1, %arg0[%arg2 + 1] : memref<3xi32>
    }
    affine.for %arg3 = 0 to 1 {
      %0 = affine.load %arg0[2] : memref<3xi32>
    }
  }
  return
}
