// `affine-scalrep` drops a vector store that a narrower store follows
// pipeline: builtin.module(func.func(affine-scalrep))
// args: 10
// expect: wrong-result
// signature: affine-scalrep.write-lost
// trigger: pass=affine-scalrep wrong-code narrower-store
// shown by: mlir-runner
// affects: 16 19 20 21 22
// upstream: llvm/llvm-project#113687
func.func @f(%arg0: i32, %arg1: memref<2xi32>) {
  %cst = arith.constant dense<0> : vector<2xi32>
  affine.vector_store %cst, %arg1[0] : memref<2xi32>, vector<2xi32>
  affine.store %arg0, %arg1[0] : memref<2xi32>
  return
}
