// Fusion's private buffer lacks the old contents that the producer reads
// pipeline: builtin.module(func.func(affine-loop-fusion))
// expect: wrong-result
// signature: affine-loop-fusion.new-buffer-unfilled
// trigger: pass=affine-loop-fusion wrong-code nest-feeds-nest+nests-both-read new-buffer
// shown by: mlir-runner
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<1xi32>, %arg1: memref<2xi32>) {
  affine.for %arg2 = 0 to 2 {
    affine.for %arg3 = 2 to 4 {
      %0 = affine.load %arg1[0] : memref<2xi32>
      affine.store %0, %arg1[%arg3 - 2] : memref<2xi32>
    }
  }
  affine.for %arg2 = 0 to 1 {
    %0 = affine.load %arg1[0] : memref<2xi32>
    affine.store %0, %arg0[0] : memref<1xi32>
  }
  return
}
