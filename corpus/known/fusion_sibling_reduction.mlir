// Sibling fusion crashes on a reduction loop of one iteration
// pipeline: builtin.module(func.func(affine-loop-fusion))
// expect: crash
// signature: affine-loop-fusion.crash
// trigger: pass=affine-loop-fusion crash nests-both-read+carries-value
// trigger: pass=affine-loop-fusion crash|invalid-ir nests-both-read+inner-loop-carries !perfect-nest+inner-loop-carries
// affects: 19 20 21 22
func.func @f(%arg0: memref<1xi32>, %arg1: i32) {
  %c0 = arith.constant 0 : index
  %c0_i32 = arith.constant 0 : i32
  %0 = affine.for %arg2 = 0 to 1 iter_args(%arg3 = %c0_i32) -> (i32) {
    %1 = affine.load %arg0[0] : memref<1xi32>
    %2 = arith.addi %arg3, %arg1 : i32
    affine.yield %2 : i32
  }
  affine.for %arg2 = 0 to 1 {
    %1 = affine.load %arg0[0] : memref<1xi32>
    %2 = arith.index_cast %c0 : index to i32
  }
  return
}
