// `promote-buffers-to-stack` puts a buffer on the stack that a `bufferization.dealloc` frees.
// pipeline: builtin.module(func.func(promote-buffers-to-stack))
// expect: lifetime
// signature: promote-buffers-to-stack.bad-free
// trigger: pass=promote-buffers-to-stack wrong-code reaches=memref.alloc>bufferization.dealloc
// caveat: The pass is meant to run before deallocation.
// affects: 19 20 21 22
func.func @f() {
  %true = arith.constant true
  %alloc = memref.alloc() : memref<1xi32>
  bufferization.dealloc (%alloc : memref<1xi32>) if (%true)
  return
}
