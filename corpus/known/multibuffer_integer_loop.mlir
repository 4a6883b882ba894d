// Multi-buffering gives a loop's variable to `affine.apply` even if it is no `index`.
// pipeline: builtin.module(transform-interpreter)
// expect: invalid-ir
// signature: transform-memref-multibuffer.invalid-operand-must-be-variadic-of-index-but-got
// trigger: pass=transform-interpreter op=transform.memref.multibuffer invalid-ir integer-variable+op=memref.copy
// affects: 19 20 21 22
module attributes {transform.with_named_sequence} {
  func.func @f(%a: memref<4xi32>, %l: i32, %u: i32) {
    %s = arith.constant 1 : i32
    %b = memref.alloc() : memref<4xi32>
    scf.for %i = %l to %u step %s : i32 {
      memref.copy %a, %b : memref<4xi32> to memref<4xi32>
    }
    return
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops {["memref.alloc"]} in %root : (!transform.any_op) -> !transform.op<"memref.alloc">
    %1 = transform.memref.multibuffer %0 {factor = 2 : i64} : (!transform.op<"memref.alloc">) -> !transform.any_op
    transform.yield
  }
}
