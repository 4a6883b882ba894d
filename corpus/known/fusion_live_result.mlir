// Sibling fusion erases a loop whose result is in use
// pipeline: builtin.module(func.func(affine-loop-fusion))
// expect: invalid-ir
// signature: affine-loop-fusion.invalid-an-erased-value-is-still-used
// trigger: pass=affine-loop-fusion crash|invalid-ir nests-both-read+result-used
// affects: 19 20 21 22
// upstream: llvm/llvm-project#212046
func.func @f(%arg0: memref<1xi32>, %arg1: i32) -> i32 {
  %0 = affine.for %arg2 = 0 to 1 iter_args(%arg3 = %arg1) -> (i32) {
    %1 = affine.load %arg0[0] : memref<1xi32>
    affine.yield %arg1 : i32
  }
  affine.for %arg2 = 0 to 1 {
    %1 = affine.load %arg0[0] : memref<1xi32>
  }
  return %0 : i32
}
