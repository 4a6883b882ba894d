// `optimize-allocation-liveness` takes a call's scalar result for an alias, and frees the buffer
// after the terminator.
// pipeline: builtin.module(func.func(optimize-allocation-liveness))
// expect: invalid-ir
// signature: optimize-allocation-liveness.invalid-must-be-the-last-operation-in-the-parent
// trigger: pass=optimize-allocation-liveness invalid-ir|crash on-buffer=func.call
// trigger: pass=optimize-allocation-liveness invalid-ir op=memref.dealloc may-feed=memref.alloc>func.return,scf.yield,scf.condition,affine.yield,cf.br,cf.cond_br !op=memref.realloc,gpu.dealloc
// trigger: pass=optimize-allocation-liveness crash op=memref.dealloc op=cf.br,cf.cond_br on-buffer=scf.*,affine.for,affine.if,arith.select
// affects: 20 21 22
func.func @f() -> i32 {
  %alloc = memref.alloc() : memref<1x1xi32>
  %0 = call @callee0(%alloc) : (memref<1x1xi32>) -> i32
  memref.dealloc %alloc : memref<1x1xi32>
  return %0 : i32
}
func.func private @callee0(%arg0: memref<1x1xi32>) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  return %c0_i32 : i32
}
