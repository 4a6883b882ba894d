// The new upper bounds apply the lower bound's map to the upper bound's operand.
// pipeline: builtin.module(func.func(affine-pipeline-data-transfer))
// expect: wrong-result
// affects: 22
func.func @f(%a: memref<4xi32>, %o: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %b = memref.alloc() : memref<1xi32, 1>
  %t = memref.alloc() : memref<1xi32>
  affine.for %i = %c3 to affine_map<()[s0]->(s0+4)>()[%c0] {
    affine.dma_start %a[0], %b[0], %t[0], %c1 : memref<4xi32>, memref<1xi32, 1>, memref<1xi32>
    affine.dma_wait %t[0], %c1 : memref<1xi32>
    %x = affine.load %b[0] : memref<1xi32, 1>
    affine.store %x, %o[0] : memref<4xi32>
  }
  return
}
