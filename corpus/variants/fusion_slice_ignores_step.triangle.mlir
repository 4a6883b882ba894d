// The lower bound is the variable of the producer's outer loop.
// pipeline: builtin.module(func.func(affine-loop-fusion{maximal=true}))
// args: 10
// expect: wrong-result
// affects: 22
func.func @f(%arg0: memref<2x4xi32>, %arg1: memref<2x4xi32>, %arg2: i32) {
  affine.for %arg3 = 0 to 2 {
    affine.for %arg4 = affine_map<(d0) -> (d0)>(%arg3) to 4 step 2 {
      affine.store %arg2, %arg0[%arg3, %arg4] : memref<2x4xi32>
    }
  }
  affine.for %arg3 = 0 to 2 {
    affine.for %arg4 = affine_map<(d0) -> (d0)>(%arg3) to 4 {
      %0 = affine.load %arg0[%arg3, %arg4] : memref<2x4xi32>
      affine.store %0, %arg1[%arg3, %arg4] : memref<2x4xi32>
    }
  }
  return
}
