// `affine-parallelize` keeps the operand of a reduction after it has erased the loop that gave it
// pipeline: builtin.module(func.func(affine-parallelize{parallel-reductions=true}))
// expect: crash
// signature: affine-parallelize.crash-in-affineparallelop-verify
// trigger: pass=affine-parallelize crash|invalid-ir option=parallel-reductions carries-value+uses-loop-result
// trigger: pass=affine-parallelize wrong-code option=parallel-reductions carries-value+uses-loop-result result-used+sibling-nests
// affects: 16 19 20 21 22
func.func @f(%arg0: i32) -> i32 {
  %0 = affine.for %arg1 = 0 to 1 iter_args(%arg2 = %arg0) -> (i32) {
    %2 = arith.addi %arg2, %arg0 : i32
    affine.yield %2 : i32
  }
  %1 = affine.for %arg1 = 0 to 1 iter_args(%arg2 = %arg0) -> (i32) {
    %2 = arith.addi %0, %arg2 : i32
    affine.yield %2 : i32
  }
  return %1 : i32
}
