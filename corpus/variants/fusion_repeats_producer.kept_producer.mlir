// The producer stays, and its slice reads again what it has overwritten.
// pipeline: builtin.module(func.func(affine-loop-fusion))
// expect: wrong-result
// affects: 22
func.func @f(%arg0: memref<2xi32>, %arg1: memref<1xi32>, %arg2: memref<2xi32>) {
  %c0_i32 = arith.constant 0 : i32
  affine.for %arg3 = 0 to 2 {
    %0 = affine.load %arg0[%arg3] : memref<2xi32>
    affine.store %0, %arg2[%arg3] : memref<2xi32>
    affine.store %c0_i32, %arg0[%arg3] : memref<2xi32>
  }
  affine.for %arg3 = 0 to 1 {
    %0 = affine.load %arg2[0] : memref<2xi32>
    affine.store %0, %arg1[0] : memref<1xi32>
  }
  return
}
