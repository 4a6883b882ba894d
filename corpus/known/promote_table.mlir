// `promote-buffers-to-stack` asks the data layout for the size of a memref.
// pipeline: builtin.module(func.func(promote-buffers-to-stack))
// expect: crash
// signature: promote-buffers-to-stack.crash-in-datalayout-gettypesizeinbits
// trigger: pass=promote-buffers-to-stack crash cells-hold=memref
// upstream: llvm/llvm-project#60092
// affects: 16 19 20 21 22
func.func @f() {
  %alloc = memref.alloc() : memref<1xmemref<1xi32>>
  return
}
