// generateUnrolledLoop does not remap a yielded induction variable or carried value.
// pipeline: builtin.module(func.func(affine-loop-unroll{unroll-factor=-1}))
// args: 376593 1855898327
// expect: wrong-result
// signature: affine-loop-unroll.wrong-carried-value affine-loop-unroll.write-added affine-loop-unroll.write-lost-through-alias affine-loop-unroll.write-lost affine-loop-unroll.reordered-through-alias affine-loop-unroll.reordered-with-non-affine-op affine-loop-unroll.write-lost-with-non-affine-op affine-loop-unroll.wrong-address affine-loop-unroll.wrong-index affine-loop-unroll.reordered-of-vector affine-loop-unroll.write-lost-of-vector
// affects: 22
func.func @f(%arg0: i32, %arg1: i32, %arg2: memref<1xi32>) {
  %0:2 = affine.for %arg3 = 0 to 2 iter_args(%arg4 = %arg0, %arg5 = %arg0) -> (i32, i32) {
    %1 = arith.andi %arg1, %arg0 : i32
    affine.yield %1, %arg4 : i32, i32
  }
  affine.store %0#1, %arg2[0] : memref<1xi32>
  return
}
