// One-shot bufferization lets one parallel insertion overwrite the slice that another inserts.
// pipeline: builtin.module(one-shot-bufferize)
// expect: wrong-result
// signature: one-shot-bufferize.write-lost
// trigger: pass=one-shot-bufferize wrong-code feeds=tensor.extract_slice,tensor.cast,tensor.expand_shape,tensor.collapse_shape>tensor.parallel_insert_slice reaches=tensor.extract_slice>tensor.parallel_insert_slice
// trigger: pass=one-shot-bufferize wrong-code twice=tensor.parallel_insert_slice op=tensor.extract_slice !writes-shared-output !on-tensor=scf.for !option=dialect-filter
// trigger: pass=one-shot-bufferize wrong-code inserts-shared-output
// affects: 19 20 21 22
func.func @f(%arg0: tensor<1x1xi32>, %arg1: tensor<1x1xi32>) -> tensor<1x1xi32> {
  %0:2 = scf.forall (%arg2) in (1) shared_outs(%arg3 = %arg0, %arg4 = %arg0) -> (tensor<1x1xi32>, tensor<1x1xi32>) {
    %extracted_slice = tensor.extract_slice %arg3[%arg2, 0] [1, 1] [1, 1] : tensor<1x1xi32> to tensor<1x1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %arg1 into %arg3[%arg2, 0] [1, 1] [1, 1] : tensor<1x1xi32> into tensor<1x1xi32>
      tensor.parallel_insert_slice %extracted_slice into %arg4[%arg2, 0] [1, 1] [1, 1] : tensor<1x1xi32> into tensor<1x1xi32>
    }
  }
  return %0#1 : tensor<1x1xi32>
}
