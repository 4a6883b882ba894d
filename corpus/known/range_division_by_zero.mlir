// Integer range analysis divides by zero if that is the divisor of an affine `ceildiv` or
// `floordiv`, even in code that need not run
// pipeline: builtin.module(func.func(int-range-optimizations))
// expect: crash
// signature: int-range-optimizations.crash-in-inferceildivs
// trigger: pass=int-range-optimizations,arith-int-range-narrowing,arith-unsigned-when-equivalent crash op=affine.apply bad-divisor
// upstream: llvm/llvm-project#205072
// affects: 22
func.func @f(%arg0: memref<1xindex>, %arg1: index, %arg2: i1) {
  %c0 = arith.constant 0 : index
  scf.if %arg2 {
    %0 = affine.apply affine_map<()[s0, s1] -> (s0 ceildiv s1)>()[%arg1, %c0]
    memref.store %0, %arg0[%c0] : memref<1xindex>
  }
  return
}
