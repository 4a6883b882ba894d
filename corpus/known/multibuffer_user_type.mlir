// Multi-buffering gives a view with another layout to users that need the old type.
// pipeline: builtin.module(transform-interpreter)
// expect: invalid-ir
// signature: transform-memref-multibuffer.invalid-operand-type-mismatch-expected-operand-type-but-provided
// trigger: pass=transform-interpreter op=transform.memref.multibuffer invalid-ir on-buffer=scf.*,affine.for,affine.yield,cf.*,arith.select,func.call,memref.expand_shape,memref.collapse_shape,memref.assume_alignment,memref.cast,memref.transpose,memref.reshape,memref.view,memref.memory_space_cast,memref.realloc,memref.alloca_scope.return,acc.*|cells-hold=memref
// trigger: pass=transform-interpreter op=transform.memref.multibuffer wrong-code op=memref.cast,memref.extract_strided_metadata,memref.reinterpret_cast
// upstream: llvm/llvm-project#176941
// affects: 19 20 21 22
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: memref<1xi32>) {
    %c-1 = arith.constant -1 : index
    %c1 = arith.constant 1 : index
    %alloc = memref.alloc() {nestfuzz.chosen} : memref<1xi32>
    scf.for %arg1 = %c-1 to %c1 step %c1 {
      memref.copy %arg0, %alloc : memref<1xi32> to memref<1xi32>
      func.call @callee0(%alloc) : (memref<1xi32>) -> ()
    }
    return
  }
  func.func private @callee0(%arg0: memref<1xi32>) {
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.cast %0 : !transform.any_op to !transform.op<"memref.alloc">
    %2 = transform.memref.multibuffer %1 {factor = 3 : i64} : (!transform.op<"memref.alloc">) -> !transform.any_op
    transform.yield 
  }
}
