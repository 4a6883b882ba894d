// Transfer hoisting moves a `tensor.insert`.
// pipeline: builtin.module(transform-interpreter)
// args: -1 -2 2147483647
// expect: out-of-bounds
// affects: 22
!t = !transform.any_op
module attributes {transform.with_named_sequence} {
  func.func @f(%k: index, %n: index, %t: tensor<2xi32>, %x: i32) attributes {nestfuzz.chosen} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    scf.for %i = %c0 to %k step %c1 {
      %0 = tensor.insert %x into %t[%n] : tensor<2xi32>
    }
    return
  }
  transform.named_sequence @__transform_main(%root: !t {transform.readonly}) {
    %op = transform.structured.match attributes {nestfuzz.chosen} in %root : (!t) -> !t
    %0 = transform.structured.hoist_redundant_vector_transfers %op : (!t) -> !t
    transform.yield
  }
}
