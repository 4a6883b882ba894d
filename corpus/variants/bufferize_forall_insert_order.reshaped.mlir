// One insertion overwrites its own source, which is a slice that was reshaped.
// pipeline: builtin.module(one-shot-bufferize{bufferize-function-boundaries=true})
// expect: undefined
// affects: 22
func.func @f(%a: tensor<3xi32>) -> tensor<3xi32> {
  %0 = scf.forall (%i) in (1) shared_outs(%o = %a) -> tensor<3xi32> {
    %s = tensor.extract_slice %o[0] [2] [1] : tensor<3xi32> to tensor<2xi32>
    %e = tensor.expand_shape %s [[0, 1]] output_shape [1, 2] : tensor<2xi32> into tensor<1x2xi32>
    %k = tensor.collapse_shape %e [[0, 1]] : tensor<1x2xi32> into tensor<2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %k into %o[1] [2] [1] : tensor<2xi32> into tensor<3xi32>
    }
  }
  return %0 : tensor<3xi32>
}
