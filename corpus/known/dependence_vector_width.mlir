// The dependence analysis takes a vector access to touch one element
// subject: dependence
// expect: missed-dependence
// signature: dependence.vector-width
// trigger: pass=dependence wrong-answer witness=vector-width
// trigger: pass=affine-parallelize wrong-code wide-access+carried-dependence
// trigger: pass=affine-scalrep,affine-loop-fusion wrong-code wide-overlap
// trigger: pass=affine-loop-fusion,affine-loop-tile wrong-code perfect-nest+wide-access+carried-dependence !ran-backward-dependence
// affects: 19 22
func.func @f(%arg0: memref<3xi32>, %arg1: vector<2xi32>) {
  %0 = affine.vector_load %arg0[1] : memref<3xi32>, vector<2xi32>
  affine.vector_store %arg1, %arg0[0] : memref<3xi32>, vector<2xi32>
  return
}
