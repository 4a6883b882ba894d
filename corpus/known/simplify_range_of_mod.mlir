// getBoundForAffineExpr gets the least value of i mod c wrong, so folding replaces a division of
// it by a constant.
// pipeline: builtin.module(func.func(canonicalize))
// expect: wrong-result
// signature: canonicalize.write-lost affine-simplify-min-max.empty-loop-runs affine-simplify-min-max.write-lost-with-non-affine-op affine-simplify-min-max.wrong-carried-value affine-simplify-min-max.wrong-operand affine-simplify-structures.wrong-address canonicalize.empty-loop-runs canonicalize.wrong-address fold-memref-alias-ops.empty-loop-runs fold-memref-alias-ops.write-lost-of-vector affine-fold-memref-alias-ops.empty-loop-runs canonicalize.write-added fold-memref-alias-ops.write-lost
// affects: 19 22
func.func @f(%arg0: memref<2xi32>) {
  %c-1_i32 = arith.constant -1 : i32
  affine.for %arg1 = 1 to 3 {
    affine.store %c-1_i32, %arg0[(%arg1 mod 2) ceildiv 2] : memref<2xi32>
  }
  return
}
