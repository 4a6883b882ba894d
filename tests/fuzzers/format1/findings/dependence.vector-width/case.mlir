// subject: dependence
// expect: wrong-distance
// signature: dependence.vector-width
func.func @f(%arg0: memref<3xi32>, %arg1: vector<2xi32>) {
  affine.for %arg2 = 0 to 2 {
    affine.for %arg3 = 0 to 2 {
      affine.vector_store %arg1, %arg0[%arg3] : memref<3xi32>, vector<2xi32>
    }
  }
  return
}
