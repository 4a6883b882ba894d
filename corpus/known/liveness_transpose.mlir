// `memref.transpose` is not declared a view, so `optimize-allocation-liveness` frees its source too
// early.
// pipeline: builtin.module(func.func(optimize-allocation-liveness))
// expect: lifetime
// signature: optimize-allocation-liveness.use-after-free
// trigger: pass=optimize-allocation-liveness wrong-code op=memref.transpose
// trigger: pass=buffer-loop-hoisting,promote-buffers-to-stack wrong-code reaches=memref.transpose>func.return,scf.yield,scf.condition,affine.yield,memref.alloca_scope.return on-buffer=func.return,scf.yield,scf.condition,affine.yield,memref.alloca_scope.return
// upstream: llvm/llvm-project#215331
// affects: 20 21 22
func.func @f() {
  %alloc = memref.alloc() : memref<1x1xi32>
  %transpose = memref.transpose %alloc (d0, d1) -> (d1, d0) : memref<1x1xi32> to memref<1x1xi32, strided<[1, 1]>>
  %0 = affine.load %transpose[0, 0] : memref<1x1xi32, strided<[1, 1]>>
  memref.dealloc %alloc : memref<1x1xi32>
  return
}
