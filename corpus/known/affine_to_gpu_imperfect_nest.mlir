// `convert-affine-for-to-gpu` takes a nest to be perfect and deep enough, and crashes or drops ops.
// pipeline: builtin.module(func.func(convert-affine-for-to-gpu{gpu-block-dims=2 gpu-thread-dims=0}))
// args: 10
// expect: wrong-result
// signature: convert-affine-for-to-gpu.write-lost
// trigger: pass=convert-affine-for-to-gpu wrong-code|invalid-ir|crash|blow-up shallow-root=2 option=gpu-block-dims:0|option=gpu-thread-dims:0 option=gpu-block-dims:2|option=gpu-block-dims:3|option=gpu-thread-dims:2|option=gpu-thread-dims:3
// trigger: pass=convert-affine-for-to-gpu wrong-code|invalid-ir|crash|blow-up shallow-root=3 option=gpu-block-dims:0|option=gpu-thread-dims:0 option=gpu-block-dims:3|option=gpu-thread-dims:3
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<1xi32>, %arg1: i32) {
  affine.for %arg2 = 0 to 1 {
    affine.for %arg3 = 0 to 1 {
    }
    affine.store %arg1, %arg0[0] : memref<1xi32>
  }
  return
}
