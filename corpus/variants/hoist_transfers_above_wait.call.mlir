// The wait is in a callee
// pipeline: builtin.module(transform-interpreter)
// expect: race
// affects: 22
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: memref<2xi32>, %arg1: memref<2xi32>, %arg2: memref<1xi32>, %arg3: i32) attributes {nestfuzz.chosen} {
    %c0 = arith.constant 0 : index
    %c2 = arith.constant 2 : index
    memref.dma_start %arg1[%c0], %arg0[%c0], %c2, %arg2[%c0] : memref<2xi32>, memref<2xi32>, memref<1xi32>
    affine.for %arg4 = 0 to 1 {
      func.call @wait(%arg2) : (memref<1xi32>) -> ()
      %0 = vector.transfer_read %arg0[%c0], %arg3 {in_bounds = [true]} : memref<2xi32>, vector<2xi32>
      %1 = arith.addi %0, %0 : vector<2xi32>
      vector.transfer_write %1, %arg0[%c0] {in_bounds = [true]} : vector<2xi32>, memref<2xi32>
    }
    return
  }
  func.func private @wait(%arg0: memref<1xi32>) {
    %c0 = arith.constant 0 : index
    %c2 = arith.constant 2 : index
    memref.dma_wait %arg0[%c0], %c2 : memref<1xi32>
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.hoist_redundant_vector_transfers %0 {verify_non_zero_trip} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
