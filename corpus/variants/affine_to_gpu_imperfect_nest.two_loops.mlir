// A nest of two loops, mapped to three dimensions
// pipeline: builtin.module(func.func(convert-affine-for-to-gpu{gpu-block-dims=3 gpu-thread-dims=0}))
// expect: crash
// affects: 22
func.func @f(%m: memref<2x2xi32>, %x: i32) {
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 2 {
      affine.store %x, %m[%i, %j] : memref<2x2xi32>
    }
  }
  return
}
