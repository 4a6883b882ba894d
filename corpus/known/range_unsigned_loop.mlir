// The range of an unsigned loop's variable is taken from its bounds as signed numbers.
// pipeline: builtin.module(func.func(int-range-optimizations))
// args: 5 5
// expect: wrong-result
// signature: int-range-optimizations.wrong-value
// trigger: pass=int-range-optimizations,arith-int-range-narrowing,arith-unsigned-when-equivalent wrong-code attribute=unsignedCmp
// shown by: mlir-runner
// affects: 22
func.func @f(%arg0: index, %arg1: memref<6xi8>, %arg2: i8) {
  %c3_i8 = arith.constant 3 : i8
  %c124_i8 = arith.constant 124 : i8
  %0 = arith.addi %arg2, %c124_i8 : i8
  scf.for unsigned %arg3 = %c3_i8 to %0 step %arg2  : i8 {
    %1 = arith.minsi %arg3, %c3_i8 : i8
    memref.store %1, %arg1[%arg0] : memref<6xi8>
  }
  return
}
