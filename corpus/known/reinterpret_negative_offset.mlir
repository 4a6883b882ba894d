// Canonicalising `memref.reinterpret_cast` makes a negative offset or size static, in code that
// need not run.
// pipeline: builtin.module(func.func(canonicalize))
// expect: invalid-ir
// signature: canonicalize.invalid-expected-offsets-to-be-non-negative-but-got
// trigger: pass=canonicalize invalid-ir negative-extent=memref.reinterpret_cast
// upstream: llvm/llvm-project#189237
// affects: 22
func.func @f(%arg0: memref<2xi32>, %arg1: i32, %arg2: i1) {
  %c-1 = arith.constant -1 : index
  %c0 = arith.constant 0 : index
  scf.if %arg2 {
    %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [%c-1], sizes: [1], strides: [1] : memref<2xi32> to memref<1xi32, strided<[1], offset: ?>>
    memref.store %arg1, %reinterpret_cast[%c0] : memref<1xi32, strided<[1], offset: ?>>
  }
  return
}
