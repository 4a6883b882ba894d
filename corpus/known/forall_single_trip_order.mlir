// An `scf.forall` of one iteration is inlined with its results in the order of its insertions.
// pipeline: builtin.module(func.func(canonicalize))
// expect: wrong-result
// signature: canonicalize.new-buffer-stale
// trigger: pass=canonicalize wrong-code|invalid-ir|crash on-tensor=scf.forall+runs-once
// upstream: llvm/llvm-project#222143
// shown by: mlir-runner
// affects: 19 20 21 22
func.func @f(%arg0: tensor<2x1xi32>, %arg1: tensor<1x1xi32>) -> tensor<2x1xi32> {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %0:2 = scf.forall (%arg2) in (1) shared_outs(%arg3 = %arg0, %arg4 = %arg0) -> (tensor<2x1xi32>, tensor<2x1xi32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %arg1 into %arg4[%c0, 0] [1, 1] [1, 1] : tensor<1x1xi32> into tensor<2x1xi32>
      tensor.parallel_insert_slice %arg1 into %arg3[%c1, 0] [1, 1] [1, 1] : tensor<1x1xi32> into tensor<2x1xi32>
    }
  }
  %extracted = tensor.extract %0#0[%c1, %c0] : tensor<2x1xi32>
  return %0#1 : tensor<2x1xi32>
}
