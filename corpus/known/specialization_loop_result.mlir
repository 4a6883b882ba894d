// Loop specialisation erases a loop and leaves the uses of its results.
// pipeline: builtin.module(func.func(scf-for-loop-specialization))
// expect: invalid-ir
// signature: scf-for-loop-specialization.invalid-an-erased-value-is-still-used
// trigger: pass=scf-for-loop-specialization,scf-parallel-loop-specialization invalid-ir|crash|blow-up result-used+feeds=affine.min>scf.for,scf.parallel
// upstream: llvm/llvm-project#205231
// affects: 19 20 21 22
func.func @f(%arg0: index, %arg1: i32) {
  %c2 = arith.constant 2 : index
  %0 = affine.min affine_map<() -> (2)>()
  %1 = scf.for %arg2 = %arg0 to %c2 step %arg0 iter_args(%arg3 = %arg1) -> (i32) {
    %2 = scf.for %arg4 = %arg0 to %0 step %arg0 iter_args(%arg5 = %arg1) -> (i32) {
      scf.yield %arg1 : i32
    }
    scf.yield %2 : i32
  }
  return
}
