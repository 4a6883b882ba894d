// Fusion writes past a matrix in `ComputationSliceState::isMaximal` if a slice has symbols that its
// source loop lacks
// pipeline: builtin.module(func.func(affine-loop-fusion{maximal=true}))
// expect: crash
// signature: affine-loop-fusion.crash-in-computationslicestate-ismaximal
// trigger: pass=affine-loop-fusion crash nests-share-buffer symbolic-bound
// affects: 19 20 21 22
func.func @f(%arg0: memref<3xi32>, %arg1: i32, %arg2: index, %arg3: index, %arg4: index, %arg5: index) {
  affine.for %arg6 = 0 to 3 {
    affine.store %arg1, %arg0[%arg6] : memref<3xi32>
  }
  affine.for %arg6 = max affine_map<()[s0, s1, s2, s3] -> (0, s0, s1, s2, s3)>()[%arg2, %arg3, %arg4, %arg5] to 2 {
    %0 = affine.load %arg0[%arg6] : memref<3xi32>
  }
  return
}
