// The vectoriser crashes on an inner loop whose carried value starts at the vectorised variable.
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=1}))
// expect: crash
// signature: affine-super-vectorize.crash-in-affineforop-build
// trigger: pass=affine-super-vectorize crash plain-loop+inner-loop-carries carries-index !inner-bound-varies
// affects: 16 19 20 21 22
func.func @f() {
  %c0 = arith.constant 0 : index
  affine.for %arg0 = 0 to 1 {
    %0 = affine.for %arg1 = 0 to 1 iter_args(%arg2 = %arg0) -> (index) {
      affine.yield %c0 : index
    }
  }
  return
}
