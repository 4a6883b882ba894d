// Multi-buffering drops the dynamic sizes and the symbols of the allocation.
// pipeline: builtin.module(transform-interpreter)
// expect: invalid-ir
// signature: transform-memref-multibuffer.invalid-operand-count-does-not-match-with-the-total
// trigger: pass=transform-interpreter op=transform.memref.multibuffer invalid-ir takes-index=memref.alloc
// affects: 19 20 21 22
module attributes {transform.with_named_sequence} {
  func.func @f(%a: memref<4xi32>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c4 = arith.constant 4 : index
    %b = memref.alloc(%c4) : memref<?xi32>
    scf.for %i = %c0 to %c2 step %c1 {
      memref.copy %a, %b : memref<4xi32> to memref<?xi32>
    }
    return
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops {["memref.alloc"]} in %root : (!transform.any_op) -> !transform.op<"memref.alloc">
    %1 = transform.memref.multibuffer %0 {factor = 2 : i64} : (!transform.op<"memref.alloc">) -> !transform.any_op
    transform.yield
  }
}
