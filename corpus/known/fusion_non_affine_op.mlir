// Fusion ignores the effects of ops that are not affine loads or stores.
// pipeline: builtin.module(func.func(affine-loop-fusion))
// expect: wrong-result
// signature: affine-loop-fusion.reordered-with-non-affine-op affine-loop-fusion.events-added affine-loop-fusion.new-buffer-stale-with-non-affine-op affine-loop-fusion.events-or-shape-changed affine-loop-fusion.events-reordered affine-loop-fusion.undefined-wait affine-loop-fusion.use-after-free affine-loop-fusion.write-lost-with-non-affine-op affine-loop-fusion.race-with-transfer
// affects: 16 19 22
// upstream: llvm/llvm-project#211591
func.func @f(%arg0: memref<2xi32>, %arg1: memref<2xi32>, %arg2: memref<1xi32>, %arg3: memref<2xi32>) {
  affine.for %arg4 = 0 to 2 {
    %0 = affine.load %arg0[0] : memref<2xi32>
    affine.store %0, %arg1[%arg4] : memref<2xi32>
  }
  affine.for %arg4 = 0 to 3 {
    %0 = affine.load %arg1[0] : memref<2xi32>
    affine.store %0, %arg2[0] : memref<1xi32>
    memref.copy %arg3, %arg0 : memref<2xi32> to memref<2xi32>
  }
  return
}
