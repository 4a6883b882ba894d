// Unroll-and-jam of an `scf.for` gives new carried values to a loop in a region, which it also
// clones whole.
// pipeline: builtin.module(transform-interpreter)
// expect: invalid-ir
// signature: transform-loop-unroll-and-jam.invalid-different-number-of-inits-and-region-iter_args
// trigger: pass=transform-interpreter op=transform.loop.unroll_and_jam invalid-ir|crash at=scf.execute_region,scf.if,scf.while,scf.index_switch,scf.parallel,scf.forall,affine.*,memref.*,acc.*,gpu.*,async.*+in-loop+inner-loop-carries
// affects: 19 20 21 22
module attributes {transform.with_named_sequence} {
  func.func @f(%arg0: i32) {
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c0 = arith.constant 0 : index
    scf.for %arg1 = %c0 to %c2 step %c1 {
      scf.execute_region {
        %0 = scf.for %arg2 = %c1 to %c2 step %c1 iter_args(%arg3 = %arg0) -> (i32) {
          scf.yield %arg0 : i32
        }
        scf.yield
      }
    } {nestfuzz.parallel}
    return
  }
  transform.named_sequence @__transform_main(%arg0: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match attributes {nestfuzz.parallel} in %arg0 : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll_and_jam %0 {factor = 2 : i64} : !transform.any_op
    transform.yield 
  }
}
