// One-shot bufferization lets an op write a shared output in place although no insertion takes its
// result.
// pipeline: builtin.module(one-shot-bufferize)
// expect: wrong-result
// signature: one-shot-bufferize.write-lost
// trigger: pass=one-shot-bufferize wrong-code writes-shared-output
// caveat: An op whose result is unused would usually have been erased before.
// affects: 19 20 21 22
func.func @f(%arg0: tensor<1x?x?xi32>, %arg1: tensor<1x?xi32>) -> tensor<1x?xi32> {
  %c0 = arith.constant 0 : index
  %0:2 = scf.forall (%arg2) in (1) shared_outs(%arg3 = %arg0, %arg4 = %arg0) -> (tensor<1x?x?xi32>, tensor<1x?x?xi32>) {
    %2 = linalg.add ins(%arg0, %arg0 : tensor<1x?x?xi32>, tensor<1x?x?xi32>) outs(%arg3 : tensor<1x?x?xi32>) -> tensor<1x?x?xi32>
    scf.forall.in_parallel {
    }
  }
  %extracted = tensor.extract %0#0[%c0, %c0, %c0] : tensor<1x?x?xi32>
  %1 = linalg.fill ins(%extracted : i32) outs(%arg1 : tensor<1x?xi32>) -> tensor<1x?xi32>
  return %1 : tensor<1x?xi32>
}
