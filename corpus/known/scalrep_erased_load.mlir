// `affine-scalrep` replaces a load by another that it erases too
// pipeline: builtin.module(func.func(affine-scalrep))
// expect: invalid-ir
// signature: affine-scalrep.invalid-an-erased-value-is-still-used
// trigger: pass=affine-scalrep crash|invalid-ir loaded-thrice updates-buffer
// affects: 21 22
// upstream: llvm/llvm-project#216916
func.func @f(%arg0: memref<1xf32>, %arg1: f32, %arg2: i1) {
  affine.parallel (%arg3, %arg4) = (0, 0) to (1, 0) {
    %0 = affine.load %arg0[-%arg3] : memref<1xf32>
    affine.store %arg1, %arg0[0] : memref<1xf32>
    %1 = affine.load %arg0[-%arg3] : memref<1xf32>
    scf.if %arg2 {
      %2 = affine.load %arg0[-%arg3] : memref<1xf32>
      %3 = arith.subf %2, %arg1 : f32
    }
  }
  return
}
