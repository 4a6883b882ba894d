// Fusion moves a loop above the definition of its initial value or its bound
// pipeline: builtin.module(func.func(affine-loop-fusion))
// expect: invalid-ir
// signature: affine-loop-fusion.invalid-operand-does-not-dominate-this-use
// trigger: pass=affine-loop-fusion invalid-ir nests-share-buffer+carries-value !result-used
// trigger: pass=affine-loop-fusion invalid-ir nests-share-buffer+feeds=*>affine.for !inner-bound-varies !carries-value
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<1xi32>, %arg1: memref<1xi32>, %arg2: i32) {
  affine.for %arg3 = 0 to 1 {
    %2 = affine.load %arg0[0] : memref<1xi32>
    affine.store %arg2, %arg1[0] : memref<1xi32>
  }
  %0 = affine.load %arg1[0] : memref<1xi32>
  %1 = affine.for %arg3 = 0 to 1 iter_args(%arg4 = %0) -> (i32) {
    %2 = affine.load %arg0[0] : memref<1xi32>
    affine.yield %arg2 : i32
  }
  return
}
