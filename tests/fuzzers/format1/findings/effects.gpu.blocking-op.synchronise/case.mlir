// subject: effects
// expect: missed-effect
// signature: effects.gpu.blocking-op.synchronise
func.func @f(%arg0: memref<1x1x1xi32>, %arg1: memref<1x1x1xi32>) {
  %memref, %asyncToken = gpu.alloc async () : memref<1xi32>
  gpu.memcpy [%asyncToken] %arg1, %arg0 : memref<1x1x1xi32>, memref<1x1x1xi32>
  return
}
