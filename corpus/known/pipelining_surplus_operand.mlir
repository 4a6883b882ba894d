// DMA pipelining gives a loop a constant bound and leaves that bound's operand, which the verifier
// accepts and a later pass takes for an initial value
// pipeline: builtin.module(func.func(affine-pipeline-data-transfer,affine-parallelize{parallel-reductions=true}))
// expect: crash
// signature: affine-parallelize.crash-in-matchreduction
// trigger: pass=* crash|invalid-ir surplus-operand
// trigger: pass=affine-pipeline-data-transfer wrong-code|invalid-ir|crash staging+bounds-take-other-operands+fixed-span
// upstream: llvm/llvm-project#60021
// affects: 19 20 21 22
func.func @f(%arg0: memref<6x5xi64>, %arg1: memref<1xi32>) {
  %alloc = memref.alloc() : memref<2xi64, 1>
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  affine.for %arg3 = 0 to %c5 {
    affine.dma_start %arg0[0, 0], %alloc[0], %arg1[0], %c2 : memref<6x5xi64>, memref<2xi64, 1>, memref<1xi32>
    affine.dma_wait %arg1[0], %c2 : memref<1xi32>
  }
  memref.dealloc %alloc : memref<2xi64, 1>
  return
}
