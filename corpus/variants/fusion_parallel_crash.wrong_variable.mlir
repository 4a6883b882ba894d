// A subscript of the slice gets the parallel loop's variable for that of another loop
// pipeline: builtin.module(func.func(affine-loop-fusion))
// expect: invalid-ir
// affects: 21 22
func.func @f(%arg0: memref<2x2xi32>) {
  %c0_i32 = arith.constant 0 : i32
  affine.for %arg1 = 0 to 2 {
    affine.parallel (%arg2) = (0) to (2) {
      affine.store %c0_i32, %arg0[%arg2, %arg1] : memref<2x2xi32>
    }
  }
  affine.for %arg1 = 0 to 2 {
    affine.for %arg2 = 0 to 2 {
      %0 = affine.load %arg0[%arg1, %arg1] : memref<2x2xi32>
    }
  }
  return
}
