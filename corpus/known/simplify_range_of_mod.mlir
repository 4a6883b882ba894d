// `getBoundForAffineExpr` gets the least value of `i mod c` wrong, so folding replaces a division
// of it by a constant
// pipeline: builtin.module(func.func(canonicalize))
// expect: wrong-result
// signature: canonicalize.write-lost
// trigger: pass=folders wrong-code remainder-wraps !symbol-used-two-ways
// shown by: mlir-runner
// affects: 19 20 21 22
func.func @f(%arg0: memref<2xi32>) {
  %c-1_i32 = arith.constant -1 : i32
  affine.for %arg1 = 1 to 3 {
    affine.store %c-1_i32, %arg0[(%arg1 mod 2) ceildiv 2] : memref<2xi32>
  }
  return
}
