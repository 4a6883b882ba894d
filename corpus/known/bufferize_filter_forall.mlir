// With a filter, `one-shot-bufferize` converts an `scf.forall` without its parallel insertions, or
// those without it.
// pipeline: builtin.module(one-shot-bufferize{dialect-filter=tensor,linalg,bufferization})
// expect: wrong-result
// signature: one-shot-bufferize.write-lost
// trigger: pass=one-shot-bufferize wrong-code|invalid-ir option=dialect-filter on-tensor=scf.forall
// affects: 19 20 21 22
func.func @f(%arg0: tensor<1xi32>, %arg1: tensor<1xi32>) -> tensor<1xi32> {
  %0 = scf.forall (%arg2) in (1) shared_outs(%arg3 = %arg1) -> (tensor<1xi32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %arg0 into %arg3[0] [1] [1] : tensor<1xi32> into tensor<1xi32>
    }
  }
  return %0 : tensor<1xi32>
}
