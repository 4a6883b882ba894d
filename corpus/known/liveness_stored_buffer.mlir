// `optimize-allocation-liveness` frees a buffer that is still reached through memory.
// pipeline: builtin.module(func.func(optimize-allocation-liveness))
// args: 0
// expect: lifetime
// signature: optimize-allocation-liveness.use-after-free
// trigger: pass=optimize-allocation-liveness wrong-code cells-hold=memref
// trigger: pass=promote-buffers-to-stack wrong-code cells-hold=memref may-feed=memref.load>func.return,scf.yield,scf.condition,affine.yield,memref.alloca_scope.return on-buffer=func.return,scf.yield,scf.condition,affine.yield,memref.alloca_scope.return
// trigger: pass=buffer-loop-hoisting wrong-code at=scf.for,scf.while,affine.for+cells-hold=memref+op=memref.alloc,memref.alloca !op=affine.parallel
// affects: 20 21 22
func.func @f(%arg0: index) {
  %alloc = memref.alloc() : memref<1x1xi32>
  %alloc_0 = memref.alloc() : memref<1xmemref<1x1xi32>>
  memref.store %alloc, %alloc_0[%arg0] : memref<1xmemref<1x1xi32>>
  %0 = memref.load %alloc_0[%arg0] : memref<1xmemref<1x1xi32>>
  %1 = memref.load %0[%arg0, %arg0] : memref<1x1xi32>
  memref.dealloc %alloc : memref<1x1xi32>
  return
}
