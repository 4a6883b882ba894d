// Fusion drops producer iterations that the consumer does not read, though the caller can
// pipeline: builtin.module(func.func(affine-loop-fusion))
// expect: wrong-result
// signature: affine-loop-fusion.write-lost
// trigger: pass=affine-loop-fusion wrong-code nests-cover-differently !new-buffer !nest-overwrites-output !other-effect !inner-bound-varies !updates-buffer+carried-dependence !coupled-subscript
// trigger: pass=affine-loop-fusion wrong-code nests-share-buffer+may-not-run ran-empty-loop !in-loop
// shown by: mlir-runner
// affects: 16 19 20 21 22
// upstream: llvm/llvm-project#212028
func.func @f(%arg0: memref<2x2xi32>) {
  %c-1_i32 = arith.constant -1 : i32
  affine.for %arg1 = 0 to 2 {
    affine.for %arg2 = 0 to 2 {
      affine.store %c-1_i32, %arg0[%arg1, %arg2] : memref<2x2xi32>
    }
  }
  affine.for %arg1 = 0 to 2 {
    %0 = affine.load %arg0[%arg1, %arg1] : memref<2x2xi32>
  }
  return
}
