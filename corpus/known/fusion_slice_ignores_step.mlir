// `isSliceValid` ignores the step of a loop whose lower bound is no single constant, so fusion runs
// iterations that the producer skips
// pipeline: builtin.module(func.func(affine-loop-fusion{maximal=true}))
// args: 10
// expect: wrong-result
// signature: affine-loop-fusion.new-buffer-stale
// trigger: pass=affine-loop-fusion wrong-code nests-share-buffer has-step+several-sides
// trigger: pass=affine-loop-fusion wrong-code nests-share-buffer inner-bound-varies has-step+symbolic-bound
// shown by: mlir-runner
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<3xi32>, %arg1: memref<1xi32>, %arg2: i32) {
  affine.for %arg3 = max affine_map<() -> (0, 1)>() to 3 step 2 {
    affine.store %arg2, %arg0[%arg3] : memref<3xi32>
  }
  affine.for %arg3 = 0 to 1 {
    %0 = affine.load %arg0[2] : memref<3xi32>
    affine.store %0, %arg1[0] : memref<1xi32>
  }
  return
}
