// The nest is perfect only once its two inner loops have been fused.
// pipeline: builtin.module(func.func(affine-loop-fusion{maximal=true}))
// expect: wrong-result
// affects: 22
func.func @f(%arg0: memref<2x3xi32>, %arg1: memref<2x2xi32>, %arg2: i32, %arg3: i32, %arg4: i1) {
  affine.for %arg5 = 0 to 1 {
  }
  affine.for %arg5 = 0 to 2 {
    affine.for %arg6 = 0 to 2 {
      affine.store %arg2, %arg1[%arg5, %arg6] : memref<2x2xi32>
    }
    affine.for %arg6 = 0 to 2 {
      %0 = affine.load %arg1[%arg5, %arg6] : memref<2x2xi32>
      scf.if %arg4 {
        affine.store %arg3, %arg0[0, %arg6 + 1] : memref<2x3xi32>
      }
      affine.store %arg2, %arg0[%arg5, %arg6] : memref<2x3xi32>
    }
  }
  return
}
