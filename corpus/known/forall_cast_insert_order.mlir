// Folding a cast into an `scf.forall` gives its insertions the shared outputs in order, whichever
// they had
// pipeline: builtin.module(func.func(canonicalize))
// expect: wrong-result
// signature: canonicalize.write-added
// trigger: pass=canonicalize wrong-code|invalid-ir several-results=scf.forall+feeds=tensor.cast>scf.forall !runs-once
// shown by: mlir-runner
// upstream: llvm/llvm-project#172981
// affects: 19 20 21 22
func.func @f(%arg0: tensor<2x2xi32>, %arg1: tensor<1x2xi32>) -> tensor<?x2xi32> {
  %cast = tensor.cast %arg0 : tensor<2x2xi32> to tensor<?x2xi32>
  %0:2 = scf.forall (%arg2) in (2) shared_outs(%arg3 = %cast, %arg4 = %cast) -> (tensor<?x2xi32>, tensor<?x2xi32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %arg1 into %arg4[%arg2, 0] [1, 2] [1, 1] : tensor<1x2xi32> into tensor<?x2xi32>
    }
  }
  return %0#0 : tensor<?x2xi32>
}
