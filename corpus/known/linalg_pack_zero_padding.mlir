// Packing pads with 0 whatever the body does, so it divides by 0 or takes 0 into a reduction.
// pipeline: builtin.module(transform-interpreter)
// expect: undefined
// signature: transform-structured-pack.undefined-division
// trigger: pass=transform-interpreter op=transform.structured.pack wrong-code op=arith.divsi,arith.divui,arith.remsi,arith.remui,arith.ceildiv*,arith.floordivsi !op=linalg.index !compound-map
// trigger: pass=transform-interpreter op=transform.structured.pack wrong-code zeros-alter-reduction !op=linalg.index !compound-map
// caveat: A TODO in the source says that the padding value should depend on its users.
// affects: 19 20 21 22
!t = !transform.any_op
module attributes {transform.with_named_sequence} {
  func.func @f(%a: tensor<2xi32>, %o: tensor<2xi32>) -> tensor<2xi32> {
    %1 = linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>], iterator_types = ["parallel"]} ins(%a : tensor<2xi32>) outs(%o : tensor<2xi32>) attrs = {nestfuzz.chosen} {
    ^bb0(%x: i32, %y: i32):
      %2 = arith.divui %y, %x : i32
      linalg.yield %2 : i32
    } -> tensor<2xi32>
    return %1 : tensor<2xi32>
  }
  transform.named_sequence @__transform_main(%root: !t {transform.readonly}) {
    %op = transform.structured.match attributes {nestfuzz.chosen} in %root : (!t) -> !t
    %0 = transform.structured.pack %op packed_sizes = [4] : (!t) -> !t
    transform.yield
  }
}
