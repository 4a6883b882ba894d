// Ownership-based deallocation adds operands to an `affine.for` and leaves its segment sizes.
// pipeline: builtin.module(buffer-deallocation-pipeline)
// expect: invalid-ir
// signature: buffer-deallocation-pipeline.invalid-operand-count-does-not-match-with-the-total
// trigger: pass=buffer-deallocation-pipeline,ownership-based-buffer-deallocation invalid-ir on-buffer=affine.for
// affects: 19 20 21 22
func.func @f(%arg0: memref<1xi32>, %arg1: index, %arg2: i32) {
  %0 = affine.for %arg3 = 0 to 1 iter_args(%arg4 = %arg0) -> (memref<1xi32>) {
    memref.store %arg2, %arg0[%arg1] : memref<1xi32>
    affine.yield %arg0 : memref<1xi32>
  }
  return
}
