// Data copy transfers elements that a condition kept the loop from touching, even out of bounds
// pipeline: builtin.module(func.func(affine-data-copy-generate{generate-dma=false fast-mem-space=0}))
// expect: out-of-bounds
// signature: affine-data-copy-generate.out-of-bounds
// trigger: pass=affine-data-copy-generate wrong-code may-leave-buffer+guarded-access|may-not-run !option=generate-dma+symbolic-bound
// trigger: pass=affine-data-copy-generate wrong-code may-not-run+op=affine.load,affine.store ran-empty-loop
// trigger: pass=affine-data-copy-generate wrong-code at=scf.while|op=cf.assert+op=affine.load,affine.store
// trigger: pass=affine-data-copy-generate wrong-code guarded-access|may-not-run op=gpu.memcpy,gpu.memset,gpu.dealloc,affine.dma_start,memref.dma_start,acc.*,memref.dealloc !together+other-user=* !op=gpu.wait,acc.wait,affine.dma_wait,memref.dma_wait+op=affine.load,affine.store
// trigger: pass=affine-data-copy-generate wrong-code may-leave-buffer+op=func.call op=cf.assert
// trigger: pass=affine-data-copy-generate wrong-code guarded-access+feeds=memref.get_global>affine.store attribute=constant
// shown by: mlir-runner
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %dim = memref.dim %arg0, %c0 : memref<?xi32>
  affine.for %arg2 = 0 to 4 {
    affine.if affine_set<(d0)[s0] : (s0 - d0 - 1 >= 0)>(%arg2)[%dim] {
      %0 = affine.load %arg0[%arg2] : memref<?xi32>
    }
  }
  return
}
