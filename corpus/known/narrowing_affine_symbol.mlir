// Range narrowing computes an affine symbol by casts inside a loop, where they are no symbol.
// pipeline: builtin.module(func.func(arith-int-range-narrowing{int-bitwidths-supported=2}))
// expect: invalid-ir
// signature: arith-int-range-narrowing.invalid-operand-cannot-be-used-as-symbol
// trigger: pass=arith-int-range-narrowing invalid-ir computed-operand
// affects: 20 21 22
func.func @f(%arg0: index, %arg1: memref<3xi32>, %arg2: i32) {
  %c1 = arith.constant 1 : index
  affine.for %arg3 = 0 to 1 {
    %0 = arith.minsi %arg0, %c1 : index
    %1 = arith.maxsi %0, %c1 : index
    %2 = arith.addi %1, %c1 : index
    affine.store %arg2, %arg1[symbol(%2)] : memref<3xi32>
  }
  return
}
