// Fusion ignores the effects of ops that are not affine loads or stores
// pipeline: builtin.module(func.func(affine-loop-fusion))
// expect: wrong-result
// signature: affine-loop-fusion.reordered
// trigger: pass=affine-loop-fusion wrong-code nests-share-buffer other-effect|on-buffer=linalg.*,memref.generic_atomic_rmw
// shown by: mlir-runner
// affects: 16 19 20 21 22
// upstream: llvm/llvm-project#211591
func.func @f(%arg0: memref<2xi32>, %arg1: memref<2xi32>, %arg2: memref<2xi32>) {
  affine.for %arg3 = 0 to 2 {
    %0 = affine.load %arg0[%arg3] : memref<2xi32>
    affine.store %0, %arg1[%arg3] : memref<2xi32>
  }
  affine.for %arg3 = 0 to 2 {
    %0 = affine.load %arg1[%arg3] : memref<2xi32>
    memref.copy %arg2, %arg0 : memref<2xi32> to memref<2xi32>
  }
  return
}
