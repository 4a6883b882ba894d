// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
func.func @f(%arg0: memref<7xi32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  %alloc = memref.alloc() : memref<2xi32, 1>
  %alloc_0 = memref.alloc() : memref<2xi32>
  memref.dma_start %arg0[%c0], %alloc[%c0], %c2, %alloc_0[%c1] : memref<7xi32>, memref<2xi32, 1>, memref<2xi32>
  memref.dma_wait %alloc_0[%c1], %c2 : memref<2xi32>
  %0 = affine.load %arg0[5] : memref<7xi32>
  affine.store %0, %arg0[1] : memref<7xi32>
  %alloc_1 = memref.alloc() : memref<2xi32, 2>
  %alloc_2 = memref.alloc() : memref<1xi32>
  affine.for %arg1 = 0 to 7 {
    %1 = affine.load %arg0[%arg1] : memref<7xi32>
    %2 = affine.load %arg0[0] : memref<7xi32>
    %3 = arith.subi %1, %2 : i32
    affine.store %3, %arg0[%arg1] : memref<7xi32>
    affine.for %arg2 = -2 to 7 {
      %4 = affine.load %alloc[0] : memref<2xi32, 1>
      %5 = affine.load %arg0[%arg1] : memref<7xi32>
      %6 = arith.addi %4, %5 : i32
      affine.store %6, %arg0[%arg1] : memref<7xi32>
      affine.for %arg3 = 0 to min affine_map<(d0) -> (4, d0 + 7)>(%arg2) step 2 {
        memref.dma_start %alloc[%c0], %alloc_1[%c0], %c2, %alloc_2[%c0] : memref<2xi32, 1>, memref<2xi32, 2>, memref<1xi32>
        memref.dma_wait %alloc_2[%c0], %c2 : memref<1xi32>
        %7 = affine.load %alloc_1[0] : memref<2xi32, 2>
        affine.store %7, %arg0[%arg1] : memref<7xi32>
      }
    }
  }
  memref.dealloc %alloc : memref<2xi32, 1>
  memref.dealloc %alloc_1 : memref<2xi32, 2>
  return
}
