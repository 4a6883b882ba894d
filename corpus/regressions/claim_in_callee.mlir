// A caller passes one buffer twice, and so breaks the claim of its callee's loops.
// pipeline: builtin.module(transform-interpreter)
// expect: inconclusive
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: memref<2xf32>) {
    call @callee0(%arg0, %arg0) : (memref<2xf32>, memref<2xf32>) -> ()
    return
  }
  func.func private @callee0(%arg0: memref<2xf32>, %arg1: memref<2xf32>) {
    %cst = arith.constant 3.000000e+00 : f32
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %cst_0 = arith.constant dense<1.000000e+00> : vector<1xf32>
    scf.for %arg2 = %c0 to %c1 step %c1 {
      vector.transfer_write %cst_0, %arg0[%c0] : vector<1xf32>, memref<2xf32>
    } {nestfuzz.apart}
    scf.for %arg2 = %c0 to %c1 step %c1 {
      %0 = vector.transfer_read %arg1[%c0], %cst : memref<2xf32>, vector<1xf32>
      vector.transfer_write %0, %arg0[%c1] : vector<1xf32>, memref<2xf32>
    } {nestfuzz.apart}
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.apart} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1:2 = transform.split_handle %0 : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %2 = transform.loop.fuse_sibling %1#1 into %1#0 : (!transform.any_op, !transform.any_op) -> !transform.any_op
    transform.yield
  }
}
