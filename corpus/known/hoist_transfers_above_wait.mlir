// Transfer hoisting moves a read above the wait for the DMA that fills its buffer
// pipeline: builtin.module(transform-interpreter)
// expect: race
// signature: transform-structured-hoist-redundant-vector-transfers.side-effect-hoisted
// trigger: pass=transform-interpreter op=transform.structured.hoist_redundant_vector_transfers wrong-code op=gpu.*,acc.*,affine.dma_wait,memref.dma_wait,async.await*+op=vector.transfer_read
// trigger: pass=transform-interpreter op=transform.structured.hoist_redundant_vector_transfers wrong-code on-buffer=func.call+op=vector.transfer_read op=affine.dma_wait,memref.dma_wait
// affects: 19 20 21 22
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: memref<2xi32>, %arg1: memref<2xi32>, %arg2: memref<1xi32>) attributes {nestfuzz.chosen} {
    %c0_i32 = arith.constant 0 : i32
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    memref.dma_start %arg1[%c0], %arg0[%c0], %c2, %arg2[%c0] : memref<2xi32>, memref<2xi32>, memref<1xi32>
    scf.for %arg3 = %c0 to %c1 step %c1 {
      memref.dma_wait %arg2[%c0], %c2 : memref<1xi32>
      %0 = vector.transfer_read %arg0[%c1], %c0_i32 {in_bounds = [true]} : memref<2xi32>, vector<1xi32>
      vector.transfer_write %0, %arg0[%c1] {in_bounds = [true]} : vector<1xi32>, memref<2xi32>
    }
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.hoist_redundant_vector_transfers %0 {verify_non_zero_trip} : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}
