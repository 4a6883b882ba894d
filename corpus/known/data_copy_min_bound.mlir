// Data copy does not clip to the buffer a region that a `min`, a `mod` or a step makes too large
// pipeline: builtin.module(func.func(affine-data-copy-generate{generate-dma=false}))
// expect: out-of-bounds
// signature: affine-data-copy-generate.out-of-bounds
// trigger: pass=affine-data-copy-generate wrong-code may-leave-buffer+min-or-max|has-step !sparse-output !option=generate-dma+symbolic-bound
// trigger: pass=affine-data-copy-generate wrong-code division !sparse-output
// trigger: pass=affine-data-copy-generate wrong-code min-or-max symbolic-bound+op=affine.load,affine.store !sparse-output !ran-empty-loop !option=generate-dma+symbolic-bound
// shown by: mlir-runner
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<2xi32>) {
  affine.for %arg1 = 0 to 1 {
    %0 = affine.load %arg0[%arg1 mod 2 + 1] : memref<2xi32>
  }
  return
}
