// What is written has a user, but that is a slice which nothing reads.
// pipeline: builtin.module(one-shot-bufferize{bufferize-function-boundaries=true})
// expect: race
// affects: 22
func.func @f(%a: tensor<2xi32>, %x: i32) {
  scf.forall (%i) in (2) {
    %w = linalg.fill ins(%x : i32) outs(%a : tensor<2xi32>) -> tensor<2xi32>
    %s = tensor.extract_slice %w[0] [1] [1] : tensor<2xi32> to tensor<1xi32>
  }
  return
}
