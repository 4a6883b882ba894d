// Fusion interchanges loops by the dependences of their affine accesses alone
// pipeline: builtin.module(func.func(affine-loop-fusion))
// expect: wrong-result
// signature: affine-loop-fusion.reordered
// trigger: pass=affine-loop-fusion wrong-code sibling-nests perfect-nest+other-effect|aliased-write|on-buffer=linalg.*,memref.generic_atomic_rmw !nests-share-buffer
// upstream: llvm/llvm-project#213413
// shown by: mlir-runner
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<2xi32>) {
  affine.for %arg1 = 0 to 1 {
  }
  affine.for %arg1 = 0 to 2 {
    affine.for %arg2 = 0 to 2 {
      %0 = memref.load %arg0[%arg1] : memref<2xi32>
      affine.store %0, %arg0[%arg2] : memref<2xi32>
    }
  }
  return
}
