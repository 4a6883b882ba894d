// Fusion lets the consumer overwrite what the producer has yet to read
// pipeline: builtin.module(func.func(affine-loop-fusion))
// args: 10
// expect: wrong-result
// signature: affine-loop-fusion.reordered
// trigger: pass=affine-loop-fusion wrong-code nests-share-buffer+nest-overwrites-input
// shown by: mlir-runner
// affects: 16 19 20 21 22
// upstream: llvm/llvm-project#212032
func.func @f(%arg0: i32, %arg1: memref<1xi32>, %arg2: memref<2xi32>) {
  affine.for %arg3 = -1 to 1 {
    %0 = affine.load %arg1[0] : memref<1xi32>
    affine.store %0, %arg2[%arg3 + 1] : memref<2xi32>
  }
  affine.for %arg3 = -1 to 1 {
    %0 = affine.load %arg2[%arg3 + 1] : memref<2xi32>
    affine.store %arg0, %arg1[0] : memref<1xi32>
  }
  return
}
