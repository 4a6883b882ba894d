// `normalize-memrefs` changes a callee's argument, and not the view that a caller passes
// pipeline: builtin.module(normalize-memrefs)
// expect: invalid-ir
// signature: normalize-memrefs.invalid-operand-type-mismatch-expected-operand-type-but-provided
// trigger: pass=normalize-memrefs invalid-ir laid-out-buffer op=func.call
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<1x1xi32>) {
  %transpose = memref.transpose %arg0 (d0, d1) -> (d1, d0) : memref<1x1xi32> to memref<1x1xi32, strided<[1, 1]>>
  call @callee0(%transpose) : (memref<1x1xi32, strided<[1, 1]>>) -> ()
  return
}
func.func private @callee0(%arg0: memref<1x1xi32, strided<[1, 1]>>) {
  return
}
