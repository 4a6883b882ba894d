// `getIndexSet` applies the condition of an `affine.if` to its `else` branch too, so dependences
// are missed and loops parallelised
// subject: dependence
// args: 0
// expect: missed-dependence
// signature: dependence.else-branch
// trigger: pass=dependence wrong-answer witness=else-branch
// trigger: pass=affine-parallelize,affine-scalrep,affine-loop-fusion,affine-data-copy-generate wrong-code access-in-else
// trigger: pass=affine-super-vectorize wrong-code|invalid-ir access-in-else
// affects: 19 22
func.func @f(%arg0: memref<1xi32>, %arg1: i32) {
  affine.for %arg2 = 0 to 2 {
    affine.if affine_set<(d0) : (d0 - 1 >= 0)>(%arg2) {
      %0 = affine.load %arg0[0] : memref<1xi32>
    } else {
      affine.store %arg1, %arg0[0] : memref<1xi32>
    }
  }
  return
}
