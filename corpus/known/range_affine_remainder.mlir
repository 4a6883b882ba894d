// The range of an affine `mod` is wrong where its operand passes a multiple of the divisor.
// pipeline: builtin.module(func.func(int-range-optimizations))
// args: 2
// expect: wrong-result
// signature: int-range-optimizations.write-added
// trigger: pass=int-range-optimizations,arith-int-range-narrowing,arith-unsigned-when-equivalent wrong-code remainder op=affine.apply
// upstream: llvm/llvm-project#188842
// shown by: mlir-runner
// affects: 22
func.func @f(%arg0: index, %arg1: memref<3xi32>) {
  %c3 = arith.constant 3 : index
  %c0 = arith.constant 0 : index
  %c-1_i32 = arith.constant -1 : i32
  %0 = arith.maxsi %arg0, %c0 : index
  %1 = arith.minsi %0, %c3 : index
  %2 = affine.apply affine_map<()[s0] -> (((s0 + 1) mod 4 + 1) ceildiv 2)>()[%1]
  memref.store %c-1_i32, %arg1[%2] : memref<3xi32>
  return
}
