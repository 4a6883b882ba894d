// Two nested loops both match the inner pattern, so the read is in three vectorised loops
// pipeline: builtin.module(func.func(affine-super-vectorize{test-fastest-varying=0,1 virtual-vector-size=2,2}))
// expect: invalid-ir
// affects: 22
func.func @f(%arg0: memref<2x2xi32>) {
  affine.for %arg1 = 0 to 2 {
    affine.for %arg2 = 0 to 2 {
      affine.for %arg3 = 0 to 2 {
        %0 = affine.load %arg0[%arg2, %arg1] : memref<2x2xi32>
      }
    }
  }
  return
}
