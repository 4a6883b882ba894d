// Range narrowing gives a signed op a type in which its operands fit only unsigned.
// pipeline: builtin.module(func.func(arith-int-range-narrowing{int-bitwidths-supported=1,16,1}))
// args: -32768
// expect: wrong-result
// signature: arith-int-range-narrowing.wrong-operand
// trigger: pass=arith-int-range-narrowing wrong-code op=arith.maxsi,arith.minsi,arith.divsi,arith.remsi,arith.ceildivsi,arith.floordivsi,arith.shrsi
// trigger: pass=arith-int-range-narrowing wrong-code op=arith.cmpi
// upstream: llvm/llvm-project#189676
// shown by: mlir-runner
// affects: 20 21 22
func.func @f(%arg0: i16, %arg1: memref<1xi32>) {
  %c1_i32 = arith.constant 1 : i32
  %0 = arith.extui %arg0 : i16 to i32
  %1 = arith.maxsi %c1_i32, %0 : i32
  %2 = arith.maxui %1, %c1_i32 : i32
  affine.store %2, %arg1[0] : memref<1xi32>
  return
}
