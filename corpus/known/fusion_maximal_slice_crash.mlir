// Fusion writes past a matrix in ComputationSliceState::isMaximal. mlir-opt does not crash every
// time.
// pipeline: builtin.module(func.func(affine-loop-fusion))
// expect: crash
// signature: affine-loop-fusion.crash-in-computationslicestate-ismaximal
// affects: 22
func.func @f(%arg0: index, %arg1: memref<3xi32>) {
  affine.for %arg2 = 0 to 3 step 2 {
    %0 = affine.load %arg1[%arg2] : memref<3xi32>
  }
  affine.for %arg2 = %arg0 to 0 {
    affine.for %arg3 = 0 to 2 {
      %0 = affine.load %arg1[%arg3] : memref<3xi32>
      affine.store %0, %arg1[1] : memref<3xi32>
    }
  }
  return
}
