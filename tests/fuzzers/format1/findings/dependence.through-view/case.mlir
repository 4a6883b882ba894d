// subject: dependence
// args: 0 false
// expect: missed-dependence
// signature: dependence.through-view
func.func @f(%arg0: memref<1x1xi32>, %arg1: i32, %arg2: i1) {
  %0 = scf.if %arg2 -> (memref<1x1xi32>) {
    scf.yield %arg0 : memref<1x1xi32>
  } else {
    scf.yield %arg0 : memref<1x1xi32>
  }
  affine.store %arg1, %0[0, 0] : memref<1x1xi32>
  %1 = affine.load %arg0[0, 0] : memref<1x1xi32>
  return
}
