// With three dimensions, the ops beside the third loop are dropped.
// pipeline: builtin.module(func.func(convert-affine-for-to-gpu{gpu-block-dims=3 gpu-thread-dims=0}))
// expect: wrong-result
// affects: 22
func.func @f(%m: memref<4x4xi32>, %v: i32) {
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 2 {
      affine.for %l = 0 to 1 {
      }
      affine.store %v, %m[%i, %j] : memref<4x4xi32>
    }
  }
  return
}
