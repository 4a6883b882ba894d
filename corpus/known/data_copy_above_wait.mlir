// Data copy reads a buffer before the wait for the transfer that fills it
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// expect: race
// signature: affine-data-copy-generate.race-with-transfer
// trigger: pass=affine-data-copy-generate wrong-code op=gpu.wait,acc.wait,affine.dma_wait,memref.dma_wait|feeds=gpu.wait,gpu.memcpy,gpu.memset>gpu.*+op=affine.load,affine.store !other-user=affine.dma_start
// trigger: pass=affine-data-copy-generate wrong-code together+on-buffer=func.call+op=affine.load,affine.store op=affine.dma_wait,memref.dma_wait !other-user=func.call,affine.dma_start
// caveat: The pass knows only affine accesses, and the race rests on nestfuzz's reading of gpu tokens.
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<1x1xi32>, %arg1: memref<1x1xi32>) {
  %memref, %asyncToken = gpu.alloc async () : memref<1xi32>
  %0 = gpu.memcpy async [%asyncToken] %arg1, %arg0 : memref<1x1xi32>, memref<1x1xi32>
  affine.for %arg2 = 0 to 1 {
    gpu.wait [%0]
    %1 = affine.load %arg1[0, 0] : memref<1x1xi32>
    affine.store %1, %arg0[0, 0] : memref<1x1xi32>
  }
  return
}
