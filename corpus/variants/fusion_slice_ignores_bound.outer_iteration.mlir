// The producer always runs, but feeds the consumer in only one iteration of the loop around both.
// pipeline: builtin.module(func.func(affine-loop-fusion))
// expect: wrong-result
// affects: 22
func.func @f(%arg0: memref<2xi32>, %arg1: memref<1xi32>, %arg2: memref<2xi32>) {
  affine.for %arg3 = 0 to 2 {
    affine.for %arg4 = affine_map<(d0) -> (d0)>(%arg3) to affine_map<(d0) -> (d0 + 1)>(%arg3) {
      %0 = affine.load %arg0[%arg3] : memref<2xi32>
      affine.store %0, %arg2[%arg4] : memref<2xi32>
    }
    affine.for %arg4 = 0 to 1 {
      %0 = affine.load %arg2[0] : memref<2xi32>
      affine.store %0, %arg1[0] : memref<1xi32>
    }
  }
  return
}
