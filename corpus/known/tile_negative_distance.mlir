// `isTilingValid` accepts dependences that may have a negative distance
// pipeline: builtin.module(func.func(affine-loop-tile{tile-size=5}))
// expect: wrong-result
// signature: affine-loop-tile.reordered
// trigger: pass=affine-loop-tile wrong-code perfect-nest+carried-dependence ran-backward-dependence !other-effect !aliased-write
// shown by: mlir-runner
// affects: 16 19 20 21 22
// upstream: llvm/llvm-project#196972
func.func @f(%arg0: memref<2xi32>) {
  affine.for %arg1 = 0 to 2 {
    affine.for %arg2 = 0 to 6 {
      %0 = affine.load %arg0[%arg1] : memref<2xi32>
      %1 = affine.load %arg0[1] : memref<2xi32>
      affine.store %1, %arg0[0] : memref<2xi32>
      affine.store %0, %arg0[1] : memref<2xi32>
    }
  }
  return
}
