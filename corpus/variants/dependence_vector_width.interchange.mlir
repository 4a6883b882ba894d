// Fusion interchanges two loops although a wide load meets the next iteration's store.
// pipeline: builtin.module(func.func(affine-loop-fusion))
// expect: wrong-result
// affects: 19 20 21 22
func.func @f(%arg0: memref<3xi32>) {
  affine.for %arg1 = 0 to 1 {
  }
  affine.for %arg1 = 0 to 2 {
    affine.for %arg2 = 0 to 2 {
      %0 = affine.vector_load %arg0[%arg2] : memref<3xi32>, vector<2xi32>
      %1 = vector.extract %0[1] : i32 from vector<2xi32>
      affine.store %1, %arg0[%arg2] : memref<3xi32>
    }
  }
  return
}
