// `convert-affine-for-to-gpu` checks no dependence.
// pipeline: builtin.module(func.func(convert-affine-for-to-gpu))
// expect: race
// signature: convert-affine-for-to-gpu.race
// trigger: pass=convert-affine-for-to-gpu wrong-code carried-dependence|other-effect !shallow-root=2+option=gpu-block-dims:2
// upstream: llvm/llvm-project#176656
// caveat: The pass may be meant to leave the check of dependences to its caller.
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<1xi32>, %arg1: i32) {
  affine.for %arg2 = 0 to 2 {
    affine.for %arg3 = 0 to 1 {
      affine.store %arg1, %arg0[0] : memref<1xi32>
    }
  }
  return
}
