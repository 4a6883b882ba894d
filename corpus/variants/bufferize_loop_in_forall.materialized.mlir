// The write is a `bufferization.materialize_in_destination`.
// pipeline: builtin.module(one-shot-bufferize{bufferize-function-boundaries=true})
// expect: race
// affects: 22
func.func @f(%a: tensor<2xi32>, %b: tensor<2xi32>) {
  scf.forall (%i) in (2) {
    %w = bufferization.materialize_in_destination %b in %a : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  }
  return
}
