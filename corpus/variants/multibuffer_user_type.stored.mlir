// The buffer is the value of a store.
// pipeline: builtin.module(transform-interpreter)
// expect: invalid-ir
// affects: 22
module attributes {transform.with_named_sequence} {
  func.func @f(%a: memref<4xi32>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %b = memref.alloc() : memref<4xi32>
    %h = memref.alloca() : memref<memref<4xi32>>
    scf.for %i = %c0 to %c2 step %c1 {
      memref.copy %a, %b : memref<4xi32> to memref<4xi32>
      memref.store %b, %h[] : memref<memref<4xi32>>
    }
    return
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match ops {["memref.alloc"]} in %root : (!transform.any_op) -> !transform.op<"memref.alloc">
    %1 = transform.memref.multibuffer %0 {factor = 2 : i64} : (!transform.op<"memref.alloc">) -> !transform.any_op
    transform.yield
  }
}
