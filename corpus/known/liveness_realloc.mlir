// `optimize-allocation-liveness` moves any op that frees, even one that gives a value or waits for
// a token.
// pipeline: builtin.module(func.func(optimize-allocation-liveness))
// expect: invalid-ir
// signature: optimize-allocation-liveness.invalid-operand-does-not-dominate-this-use
// trigger: pass=optimize-allocation-liveness invalid-ir op=memref.realloc,gpu.dealloc
// affects: 20 21 22
func.func @f(%arg0: memref<1xi32>, %arg1: memref<1xi32>) {
  %memref, %asyncToken = gpu.alloc async () : memref<1xi32>
  %0 = gpu.memcpy async [%asyncToken] %memref, %arg0 : memref<1xi32>, memref<1xi32>
  %1 = gpu.memcpy async [%0] %arg0, %arg1 : memref<1xi32>, memref<1xi32>
  %2 = gpu.dealloc async [%1] %memref : memref<1xi32>
  gpu.wait [%2]
  return
}
