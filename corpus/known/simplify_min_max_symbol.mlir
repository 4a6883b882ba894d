// `affine-simplify-min-max` uses an induction variable as a symbol
// pipeline: builtin.module(func.func(affine-simplify-min-max))
// expect: invalid-ir
// signature: affine-simplify-min-max.invalid-dimensional-operand-cannot-be-used-as-symbol
// trigger: pass=affine-simplify-min-max invalid-ir varying=affine.min,affine.max
// affects: 21 22
func.func @f(%arg0: memref<1xi32>) {
  affine.parallel (%arg1) = (0) to (1) {
    %0 = affine.min affine_map<(d0) -> (d0 mod 2, 2)>(%arg1)
    %1 = arith.index_cast %0 : index to i32
    affine.store %1, %arg0[0] : memref<1xi32>
  }
  return
}
