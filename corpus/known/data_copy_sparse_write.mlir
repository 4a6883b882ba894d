// Data copy writes back a whole box, of which the loop wrote only a part
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// args: 10
// expect: wrong-result
// signature: affine-data-copy-generate.new-buffer-unfilled
// trigger: pass=affine-data-copy-generate wrong-code sparse-output !option=generate-dma+symbolic-bound
// trigger: pass=affine-data-copy-generate wrong-code option=skip-non-unit-stride-loops has-step+sparse-stores !access-beside-loop
// trigger: pass=affine-data-copy-generate wrong-code semi-affine=affine.store
// trigger: pass=affine-data-copy-generate wrong-code sparse-accesses other-user=affine.dma_start,memref.dma_start,gpu.memcpy,gpu.memset,acc.* !together+other-user=* !guarded-access|may-not-run !op=gpu.wait,acc.wait,affine.dma_wait,memref.dma_wait+op=affine.load,affine.store
// shown by: mlir-runner
// affects: 16 19 20 21 22
// upstream: llvm/llvm-project#54994
func.func @f(%arg0: memref<3xi32>, %arg1: i32) {
  affine.for %arg2 = 0 to 3 step 2 {
    affine.store %arg1, %arg0[%arg2] : memref<3xi32>
  }
  return
}
