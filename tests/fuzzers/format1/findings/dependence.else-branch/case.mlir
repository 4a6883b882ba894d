// subject: dependence
// args: 0
// expect: missed-dependence
// signature: dependence.else-branch
func.func @f(%arg0: memref<1xi32>, %arg1: i32) {
  affine.store %arg1, %arg0[0] : memref<1xi32>
  affine.if affine_set<() : (-1 >= 0)>() {
  } else {
    %0 = affine.load %arg0[0] : memref<1xi32>
  }
  return
}
