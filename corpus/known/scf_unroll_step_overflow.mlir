// `loopUnrollByFactor` multiplies the step by the factor, though the product may wrap to 0 or below.
// pipeline: builtin.module(transform-interpreter)
// args: 3
// expect: undefined
// signature: transform-loop-unroll.undefined-loop
// trigger: pass=transform-interpreter op=transform.loop.unroll wrong-code huge-step
// affects: 20 21 22
!t = !transform.any_op
module attributes {transform.with_named_sequence} {
  func.func @f(%m: memref<i32>, %n: i32) {
    %zero = arith.constant 0 : i32
    %step = arith.constant 0x40000000 : i32
    scf.for %i = %zero to %n step %step : i32 {
      memref.store %i, %m[] : memref<i32>
    }
    return
  }
  transform.named_sequence @__transform_main(%root: !t {transform.readonly}) {
    %loop = transform.structured.match ops{["scf.for"]} in %root : (!t) -> !t
    transform.loop.unroll %loop {factor = 4} : !t
    transform.yield
  }
}
