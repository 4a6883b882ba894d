// One of two stores stands in an `scf.if`.
// pipeline: builtin.module(func.func(affine-loop-fusion))
// args: 10 62 true
// expect: wrong-result
// affects: 21 22
func.func @f(%arg0: memref<2x3xi32>, %arg1: i32, %arg2: i32, %arg3: i1) {
  affine.for %arg4 = 0 to 1 {
  }
  affine.for %arg4 = 0 to 2 {
    affine.for %arg5 = 0 to 2 {
      scf.if %arg3 {
        affine.store %arg2, %arg0[0, %arg5 + 1] : memref<2x3xi32>
      }
      affine.store %arg1, %arg0[%arg4, %arg5] : memref<2x3xi32>
    }
  }
  return
}
