// The write leaves an inner loop that does not run
// pipeline: builtin.module(transform-interpreter)
// args: 0
// expect: wrong-result
// affects: 19 20 21 22
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: memref<2xi32>, %arg1: index) attributes {nestfuzz.chosen} {
    %cst = arith.constant dense<1> : vector<1xi32>
    %c0_i32 = arith.constant 0 : i32
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    scf.for %arg2 = %c1 to %c2 step %c1 {
      %0 = vector.transfer_read %arg0[%arg1], %c0_i32 {in_bounds = [true]} : memref<2xi32>, vector<1xi32>
      affine.for %arg3 = 0 to %arg1 {
        %1 = arith.addi %0, %cst : vector<1xi32>
        vector.transfer_write %1, %arg0[%arg1] {in_bounds = [true]} : vector<1xi32>, memref<2xi32>
      }
    }
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.hoist_redundant_vector_transfers %0 {verify_non_zero_trip} : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}
