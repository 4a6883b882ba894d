// Where data copy descends into a loop that exceeds the fast memory, it reads a buffer before an
// inner loop has written it
// pipeline: builtin.module(func.func(affine-data-copy-generate{generate-dma=false fast-mem-space=0 fast-mem-capacity=1}))
// args: 10
// expect: wrong-result
// signature: affine-data-copy-generate.new-buffer-stale
// trigger: pass=affine-data-copy-generate wrong-code option=skip-non-unit-stride-loops has-step+access-beside-loop|loop-feeds-loop|loops-write-buffer
// trigger: pass=affine-data-copy-generate wrong-code option=fast-mem-capacity together+access-beside-loop|loop-feeds-loop|loops-write-buffer
// trigger: pass=affine-data-copy-generate wrong-code option=skip-non-unit-stride-loops has-step+guarded-access+updates-buffer !sparse-output
// shown by: mlir-runner
// affects: 16 19 20 21 22
func.func @f(%arg0: i32, %arg1: memref<512xi32>, %arg2: memref<1xi32>) {
  affine.for %arg3 = 0 to 1 {
    affine.for %arg4 = 0 to 512 {
      affine.store %arg0, %arg1[%arg4] : memref<512xi32>
    }
    %0 = affine.load %arg1[0] : memref<512xi32>
    affine.store %0, %arg2[0] : memref<1xi32>
  }
  return
}
