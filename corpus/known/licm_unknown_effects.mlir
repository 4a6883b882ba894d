// `isOpLoopInvariant` takes a user without declared effects, such as a call or `memref.dma_start`,
// to have none
// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
// expect: wrong-result
// signature: affine-licm.access-past-func.call
// trigger: pass=affine-loop-invariant-code-motion wrong-code invariant-access+other-user=func.call,opaque.*,memref.dma_start,memref.dma_wait
// shown by: mlir-runner
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<1xi32>, %arg1: memref<2xi32>) {
  affine.for %arg2 = 0 to 2 {
    %0 = affine.load %arg0[0] : memref<1xi32>
    affine.store %0, %arg1[%arg2] : memref<2xi32>
    func.call @clear(%arg0) : (memref<1xi32>) -> ()
  }
  return
}
func.func private @clear(%arg0: memref<1xi32>) {
  %c0_i32 = arith.constant 0 : i32
  affine.store %c0_i32, %arg0[0] : memref<1xi32>
  return
}
