// Fusion's private buffer holds less than the consumer reads
// pipeline: builtin.module(func.func(affine-loop-fusion))
// args: 10
// expect: out-of-bounds
// signature: affine-loop-fusion.outside-new-buffer
// trigger: pass=affine-loop-fusion wrong-code nest-feeds-nest+nests-cover-differently|wide-access new-buffer !nests-both-read !nest-feeds-nest+updates-buffer !other-effect !nests-share-buffer+in-loop !op=affine.parallel !coupled-subscript !has-step+symbolic-bound|several-sides
// shown by: mlir-runner
// affects: 16 19 20 21 22
// upstream: llvm/llvm-project#212039
func.func @f(%arg0: memref<2x2xi32>, %arg1: i32) {
  affine.for %arg2 = 0 to 2 {
    affine.store %arg1, %arg0[0, %arg2] : memref<2x2xi32>
  }
  affine.for %arg2 = 0 to 2 {
    %0 = affine.load %arg0[%arg2, 0] : memref<2x2xi32>
  }
  return
}
