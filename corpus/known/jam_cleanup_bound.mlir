// Unroll-and-jam puts the main loop's result in the cleanup loop's bound, if that bound is also a
// carried value's initial value
// pipeline: builtin.module(func.func(affine-loop-unroll-jam))
// args: 0 45
// expect: out-of-bounds
// signature: affine-loop-unroll-jam.out-of-bounds
// trigger: pass=affine-loop-unroll-jam wrong-code|invalid-ir first-op+initial-value-reused
// trigger: pass=affine-loop-unroll wrong-code|invalid-ir initial-value-reused !yields-argument
// trigger: pass=affine-loop-unroll wrong-code feeds=affine.for>affine.for+carries-value at=affine.for+yields-outer-value+result-used !yields-argument !ran-empty-loop
// shown by: mlir-runner
// affects: 16 19 20 21 22
func.func @f(%arg0: index, %arg1: memref<4xi32>, %arg2: index) {
  %0 = affine.for %arg3 = -2147483071 to affine_map<()[s0] -> (s0 - 2147483067)>()[%arg0] iter_args(%arg4 = %arg0) -> (index) {
    %1 = affine.load %arg1[%arg3 + 2147483071] : memref<4xi32>
    affine.yield %arg2 : index
  }
  return
}
