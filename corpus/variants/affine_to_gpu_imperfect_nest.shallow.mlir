// A nest of one loop, mapped to two dimensions.
// pipeline: builtin.module(func.func(convert-affine-for-to-gpu{gpu-block-dims=2 gpu-thread-dims=0}))
// expect: crash
// signature: convert-affine-for-to-gpu.crash-in-affineforop-getlowerboundmap
// affects: 16 19 20 21 22
func.func @f() {
  affine.for %arg0 = 0 to 1 {
  }
  return
}
