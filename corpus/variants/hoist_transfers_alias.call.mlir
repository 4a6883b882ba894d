// A call writes the global
// pipeline: builtin.module(transform-interpreter)
// expect: wrong-result
// affects: 19 20 21 22
module attributes {transform.with_named_sequence} {
  memref.global @g : memref<2xi32> = dense<0>
  func.func private @o()
  func.func @f() attributes {nestfuzz.chosen} {
    %cst = arith.constant dense<1> : vector<1xi32>
    %c0_i32 = arith.constant 0 : i32
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %0 = memref.get_global @g : memref<2xi32>
    scf.for %arg0 = %c0 to %c2 step %c1 {
      func.call @o() : () -> ()
      %1 = vector.transfer_read %0[%c1], %c0_i32 {in_bounds = [true]} : memref<2xi32>, vector<1xi32>
      %2 = arith.addi %1, %cst : vector<1xi32>
      vector.transfer_write %2, %0[%c1] {in_bounds = [true]} : vector<1xi32>, memref<2xi32>
    }
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.chosen} in %arg0 : (!transform.any_op) -> !transform.any_op
    %1 = transform.structured.hoist_redundant_vector_transfers %0 {verify_non_zero_trip} : (!transform.any_op) -> !transform.any_op
    transform.yield 
  }
}
