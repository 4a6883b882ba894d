// Sibling fusion crashes on a reduction beside a loop with an affine.vector_load.
// pipeline: builtin.module(func.func(affine-loop-fusion))
// expect: crash
// signature: affine-loop-fusion.crash
// affects: 22
func.func @f(%arg0: f32, %arg1: memref<1xf32>) {
  %0 = affine.for %arg2 = 0 to 1 iter_args(%arg3 = %arg0) -> (f32) {
    %1 = affine.load %arg1[0] : memref<1xf32>
    %2 = arith.addf %arg3, %arg0 : f32
    affine.yield %2 : f32
  }
  affine.for %arg2 = 0 to 1 {
    %1 = affine.vector_load %arg1[0] : memref<1xf32>, vector<1xf32>
  }
  return
}
