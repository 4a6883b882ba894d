// A blocking gpu op waits for its tokens, but declares no effect on the buffers that they guard.
// subject: effects
// expect: missed-effect
// signature: effects.gpu.blocking-op.synchronise canonicalize.race-with-transfer canonicalize.undefined-return
// affects: 22
func.func @f(%arg0: memref<1xi32>, %arg1: memref<1xi32>) {
  %0 = gpu.memcpy async %arg1, %arg0 : memref<1xi32>, memref<1xi32>
  gpu.memcpy [%0] %arg0, %arg1 : memref<1xi32>, memref<1xi32>
  return
}
