// One-shot bufferization does not know that an `affine.for` repeats, and overwrites a tensor that
// the next iteration reads
// pipeline: builtin.module(one-shot-bufferize{bufferize-function-boundaries=true})
// expect: wrong-result
// signature: one-shot-bufferize.new-buffer-stale
// trigger: pass=one-shot-bufferize wrong-code at=affine.for,affine.parallel,scf.parallel+on-tensor=*
// trigger: pass=one-shot-bufferize wrong-code option=dialect-filter at=scf.for,scf.while,scf.forall+on-tensor=* !on-tensor=scf.*
// affects: 19 20 21 22
func.func @f(%arg0: tensor<1x1xi32>, %arg1: memref<1x1xi32>) {
  affine.for %arg2 = 0 to 2 {
    %0 = linalg.add ins(%arg0, %arg0 : tensor<1x1xi32>, tensor<1x1xi32>) outs(%arg0 : tensor<1x1xi32>) -> tensor<1x1xi32>
    bufferization.materialize_in_destination %0 in writable %arg1 : (tensor<1x1xi32>, memref<1x1xi32>) -> ()
  }
  return
}
