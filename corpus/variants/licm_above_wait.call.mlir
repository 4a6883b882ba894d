// The wait is in a callee
// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
// expect: race
// affects: 22
func.func @f(%arg0: memref<2xi32>, %arg1: memref<2xi32>, %arg2: memref<1xi32>, %arg3: i32) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  memref.dma_start %arg1[%c0], %arg0[%c0], %c2, %arg2[%c0] : memref<2xi32>, memref<2xi32>, memref<1xi32>
  affine.for %arg4 = 0 to 1 {
    func.call @wait(%arg2) : (memref<1xi32>) -> ()
    affine.store %arg3, %arg0[0] : memref<2xi32>
  }
  return
}
func.func private @wait(%arg0: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  memref.dma_wait %arg0[%c0], %c2 : memref<1xi32>
  return
}
