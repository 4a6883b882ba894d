// A blocking `gpu` op waits for its tokens, but declares no effect on the buffers that they guard
// subject: effects
// expect: missed-effect
// signature: effects.gpu.blocking-op.synchronise
// trigger: pass=effects wrong-answer witness=gpu.blocking-op.synchronise
// trigger: pass=canonicalize wrong-code op=gpu.memcpy,gpu.dealloc
// trigger: pass=folders,cse wrong-code feeds=gpu.*>gpu.alloc
// trigger: pass=affine-scalrep wrong-code op=affine.load feeds=gpu.memcpy,gpu.memset,gpu.wait>gpu.alloc,gpu.dealloc
// caveat: MLIR has no effect that stands for a wait on a token; only nestfuzz asks for one.
// affects: 19 22
func.func @f() {
  %memref, %asyncToken = gpu.alloc async () : memref<1xi32>
  gpu.dealloc [%asyncToken] %memref : memref<1xi32>
  return
}
