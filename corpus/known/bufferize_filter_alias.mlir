// With a filter, `one-shot-bufferize` overwrites a tensor in place that an op left out still passes
// on.
// pipeline: builtin.module(one-shot-bufferize{dialect-filter=tensor,linalg,bufferization})
// args: true 5
// expect: wrong-result
// signature: one-shot-bufferize.new-buffer-stale
// trigger: pass=one-shot-bufferize wrong-code option=dialect-filter on-tensor=arith.select,affine.if,scf.if,scf.for,scf.while,scf.index_switch,scf.execute_region,cf.br,cf.cond_br !on-tensor=scf.forall,vector.transfer_write
// trigger: pass=one-shot-bufferize wrong-code option=dialect-filter:scf,arith,bufferization feeds=bufferization.*>tensor.cast !on-tensor=scf.forall,vector.transfer_write
// affects: 19 20 21 22
func.func @f(%arg0: i1, %arg1: i32, %arg2: tensor<1xi32>, %arg3: tensor<1xi32>) -> tensor<1xi32> {
  %0 = linalg.add ins(%arg2, %arg2 : tensor<1xi32>, tensor<1xi32>) outs(%arg2 : tensor<1xi32>) -> tensor<1xi32>
  %1 = arith.select %arg0, %0, %arg3 : tensor<1xi32>
  %2 = linalg.fill ins(%arg1 : i32) outs(%0 : tensor<1xi32>) -> tensor<1xi32>
  return %1 : tensor<1xi32>
}
