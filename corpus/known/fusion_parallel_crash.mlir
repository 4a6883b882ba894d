// Fusion takes the loops around an access to be `affine.for` loops, and miscounts an
// `affine.parallel` among them
// pipeline: builtin.module(func.func(affine-loop-fusion))
// expect: crash
// signature: affine-loop-fusion.crash-in-flataffinevalueconstraints-addaffineforopdomain
// trigger: pass=affine-loop-fusion crash|invalid-ir nests-share-buffer+op=affine.parallel
// trigger: pass=affine-loop-fusion crash|invalid-ir nests-share-buffer at=affine.parallel+op=affine.for
// affects: 21 22
func.func @f(%arg0: memref<1xi32>, %arg1: i32) {
  affine.for %arg2 = 0 to 1 {
    affine.parallel (%arg3) = (0) to (1) {
      affine.for %arg4 = 0 to 1 {
        affine.store %arg1, %arg0[0] : memref<1xi32>
      }
    }
  }
  affine.for %arg2 = 0 to 1 {
    %0 = affine.load %arg0[0] : memref<1xi32>
  }
  return
}
