// The op that stores is a loop with a result.
// pipeline: builtin.module(func.func(affine-loop-fusion))
// expect: invalid-ir
// affects: 21 22
func.func @f(%arg0: memref<1xf32>, %arg1: f32, %arg2: memref<1xf32>) {
  %c0 = arith.constant 0 : index
  affine.for %arg3 = 0 to 1 {
    affine.store %arg1, %arg0[0] : memref<1xf32>
  }
  %0 = affine.for %i = 0 to 2 iter_args(%s = %arg1) -> (f32) {
    %1 = memref.load %arg0[%c0] : memref<1xf32>
    affine.store %1, %arg2[0] : memref<1xf32>
    affine.yield %1 : f32
  }
  affine.for %arg3 = 0 to 1 {
    %1 = affine.load %arg0[0] : memref<1xf32>
    %2 = arith.addf %0, %1 : f32
  }
  return
}
