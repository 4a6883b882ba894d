// What is repeated is a store beside the producer's inner loop.
// pipeline: builtin.module(func.func(affine-loop-fusion))
// args: 10 62
// expect: wrong-result
// affects: 22
func.func @f(%arg0: memref<2xi32>, %arg1: memref<2xi32>, %arg2: i32, %arg3: i32) {
  affine.for %arg4 = 0 to 1 {
    affine.store %arg2, %arg1[0] : memref<2xi32>
    affine.for %arg5 = 0 to 2 {
      affine.store %arg3, %arg1[%arg5] : memref<2xi32>
      affine.store %arg2, %arg0[%arg5] : memref<2xi32>
    }
  }
  affine.for %arg4 = 0 to 2 {
    %0 = affine.load %arg0[%arg4] : memref<2xi32>
  }
  return
}
