// The `memref.dim` of an `alloc` is an affine symbol, and that of the `alloca` that replaces it is
// not.
// pipeline: builtin.module(func.func(promote-buffers-to-stack))
// expect: invalid-ir
// signature: promote-buffers-to-stack.invalid-operand-cannot-be-used-as-symbol
// trigger: pass=promote-buffers-to-stack invalid-ir may-feed=memref.alloc>memref.dim computed-operand
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<1xi32>, %arg1: i1) {
  %c0 = arith.constant 0 : index
  %c0_i32 = arith.constant 0 : i32
  scf.if %arg1 {
    %alloc = memref.alloc() : memref<1xi32>
    %dim = memref.dim %alloc, %c0 : memref<1xi32>
    affine.store %c0_i32, %arg0[symbol(%dim) - 1] : memref<1xi32>
  }
  return
}
