// isOpLoopInvariant takes a user without declared effects, such as a call or memref.dma_start, to
// have none.
// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
// args: 0 0
// expect: wrong-result
// signature: affine-licm.access-past-memref.dma_start affine-licm.access-past-func.call
// affects: 19 22
func.func @f(%arg0: memref<1xi32>, %arg1: memref<1xi32>, %arg2: index, %arg3: memref<1xi32>, %arg4: i32) {
  %c1 = arith.constant 1 : index
  affine.for %arg5 = 0 to 1 {
    memref.dma_start %arg0[%arg2], %arg1[%arg2], %c1, %arg3[%arg2] : memref<1xi32>, memref<1xi32>, memref<1xi32>
    memref.dma_wait %arg3[%arg2], %c1 : memref<1xi32>
    affine.store %arg4, %arg0[0] : memref<1xi32>
  }
  return
}
