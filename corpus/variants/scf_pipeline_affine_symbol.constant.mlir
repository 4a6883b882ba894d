// The symbol is a constant in the loop's body.
// pipeline: builtin.module(transform-interpreter)
// expect: invalid-ir
// affects: 22
!t = !transform.any_op
module attributes {transform.with_named_sequence} {
  func.func @f(%m: memref<4xi32>, %o: memref<4xi32>, %x: i32) {
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    %c1 = arith.constant 1 : index
    scf.for %i = %c0 to %c4 step %c1 {
      %z = arith.constant 0 : index
      %1 = vector.transfer_read %m[%i], %x : memref<4xi32>, vector<1xi32>
      affine.vector_store %1, %o[symbol(%z)] : memref<4xi32>, vector<1xi32>
    } {nestfuzz.streams}
    return
  }
  transform.named_sequence @__transform_main(%root: !t {transform.readonly}) {
    %op = transform.structured.match attributes {nestfuzz.streams} in %root : (!t) -> !t
    %loop = transform.cast %op : !t to !transform.op<"scf.for">
    %2 = transform.loop.pipeline %loop {iteration_interval = 2, read_latency = 4} : (!transform.op<"scf.for">) -> !t
    transform.yield
  }
}
