// Coalescing confuses the carried value of an outer scf.for with the inner one's.
// pipeline: builtin.module(func.func(affine-loop-coalescing))
// args: 1
// expect: wrong-result
// signature: affine-loop-coalescing.wrong-carried-value affine-loop-coalescing.wrong-operand affine-loop-coalescing.reordered-with-non-affine-op affine-loop-coalescing.reordered affine-loop-coalescing.write-added affine-loop-coalescing.write-lost affine-loop-coalescing.write-lost-through-alias affine-loop-coalescing.write-lost-with-non-affine-op affine-loop-coalescing.wrong-address affine-loop-coalescing.wrong-index affine-loop-coalescing.wrong-value
// affects: 19 22
// upstream: llvm/llvm-project#216289
func.func @f(%arg0: index, %arg1: memref<1xi32>) -> i32 {
  %c-1 = arith.constant -1 : index
  %c2 = arith.constant 2 : index
  %0 = affine.load %arg1[0] : memref<1xi32>
  %1 = scf.for %arg2 = %arg0 to %c2 step %arg0 iter_args(%arg3 = %0) -> (i32) {
    %2 = scf.for %arg4 = %c-1 to %arg0 step %arg0 iter_args(%arg5 = %arg3) -> (i32) {
      %3 = arith.subi %0, %arg3 : i32
      scf.yield %3 : i32
    }
    scf.yield %2 : i32
  }
  return %1 : i32
}
