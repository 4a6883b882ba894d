// DMA pipelining erases whatever op gave the old buffer or tag, even one with an effect or with
// other results in use
// pipeline: builtin.module(func.func(affine-pipeline-data-transfer))
// expect: invalid-ir
// signature: affine-pipeline-data-transfer.invalid-an-erased-value-is-still-used
// trigger: pass=affine-pipeline-data-transfer invalid-ir|crash staging later-result-used feeds=gpu.alloc,memref.extract_strided_metadata,func.call,scf.*,affine.if,affine.for,memref.alloca_scope>affine.dma_start !staging+carries-value
// trigger: pass=affine-pipeline-data-transfer wrong-code staging feeds=func.call,scf.*,affine.if,affine.for,memref.alloca_scope>affine.dma_start !staged-source-written
// affects: 19 20 21 22
func.func @f(%a: memref<4xi32>) {
  %c1 = arith.constant 1 : index
  %t = memref.alloc() : memref<1xi32>
  %k0 = gpu.wait async
  %b, %k = gpu.alloc async [%k0] () : memref<1xi32, 1>
  gpu.wait [%k]
  affine.for %i = 0 to 2 {
    affine.dma_start %a[0], %b[0], %t[0], %c1 : memref<4xi32>, memref<1xi32, 1>, memref<1xi32>
    affine.dma_wait %t[0], %c1 : memref<1xi32>
  }
  return
}
