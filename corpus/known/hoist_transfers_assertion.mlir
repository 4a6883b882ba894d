// Transfer hoisting moves a read above the assertion that guards it
// pipeline: builtin.module(transform-interpreter)
// args: false
// expect: out-of-bounds
// signature: transform-structured-hoist-redundant-vector-transfers.load-from-empty-loop
// trigger: pass=transform-interpreter op=transform.structured.hoist_redundant_vector_transfers wrong-code op=cf.assert op=cf.assert,func.call+op=vector.transfer_read
// affects: 19 20 21 22
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: i1, %arg1: memref<?xf32>) attributes {nestfuzz.chosen} {
    %cst = arith.constant 3.000000e+00 : f32
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    scf.for %arg2 = %c1 to %c2 step %c1 {
      cf.assert %arg0, "failed"
      %0 = vector.transfer_read %arg1[%c1], %cst {in_bounds = [true]} : memref<?xf32>, vector<1xf32>
    }
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.hoist_redundant_vector_transfers %0 {verify_non_zero_trip} : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}
