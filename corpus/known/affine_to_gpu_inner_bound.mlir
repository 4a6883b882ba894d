// `convert-affine-for-to-gpu` computes an inner loop's bound outside the loop whose variable it
// uses.
// pipeline: builtin.module(func.func(convert-affine-for-to-gpu{gpu-block-dims=2 gpu-thread-dims=0}))
// expect: invalid-ir
// signature: convert-affine-for-to-gpu.invalid-operand-does-not-dominate-this-use
// trigger: pass=convert-affine-for-to-gpu invalid-ir|crash inner-bound-varies
// affects: 16 19 20 21 22
func.func @f() {
  affine.for %arg0 = 0 to 2 {
    affine.for %arg1 = 0 to affine_map<(d0) -> (d0)>(%arg0) {
    }
  }
  return
}
