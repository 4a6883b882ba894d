// The dependence analysis takes a vector access to touch one element.
// subject: dependence
// expect: missed-dependence
// signature: dependence.vector-width affine-parallelize.race-of-vector affine-scalrep.load-replaced-of-vector affine-scalrep.wrong-value affine-scalrep.load-replaced-with-non-affine-op
// affects: 19 22
func.func @f(%arg0: memref<3xi32>, %arg1: vector<2xi32>) {
  %0 = affine.vector_load %arg0[1] : memref<3xi32>, vector<2xi32>
  affine.vector_store %arg1, %arg0[0] : memref<3xi32>, vector<2xi32>
  return
}
