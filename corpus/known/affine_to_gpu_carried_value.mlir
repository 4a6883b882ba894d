// `convert-affine-for-to-gpu` erases the values that a loop carries and leaves their uses.
// pipeline: builtin.module(func.func(convert-affine-for-to-gpu))
// expect: invalid-ir
// signature: convert-affine-for-to-gpu.invalid-an-erased-value-is-still-used
// trigger: pass=convert-affine-for-to-gpu invalid-ir|crash carries-value
// upstream: llvm/llvm-project#185073
// affects: 19 20 21 22
func.func @f(%arg0: memref<1xi32>) {
  %0 = affine.for %arg1 = 0 to 1 iter_args(%arg2 = %arg0) -> (memref<1xi32>) {
    affine.for %arg3 = 0 to 1 {
      %1 = affine.vector_load %arg2[0] : memref<1xi32>, vector<1xi32>
    }
    affine.yield %arg0 : memref<1xi32>
  }
  return
}
