// The slice that is written is inserted at another place of the shared output.
// pipeline: builtin.module(one-shot-bufferize{bufferize-function-boundaries=true})
// expect: wrong-result
// affects: 22
func.func @f(%a: tensor<2xi32>, %x: i32) -> tensor<2xi32> {
  %0 = scf.forall (%i) in (1) shared_outs(%o = %a) -> tensor<2xi32> {
    %s = tensor.extract_slice %o[0] [1] [1] : tensor<2xi32> to tensor<1xi32>
    %w = linalg.fill ins(%x : i32) outs(%s : tensor<1xi32>) -> tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %w into %o[1] [1] [1] : tensor<1xi32> into tensor<2xi32>
    }
  }
  return %0 : tensor<2xi32>
}
