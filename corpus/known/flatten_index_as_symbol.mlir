// `flatten-memref` makes a symbol of an affine loop's variable.
// pipeline: builtin.module(func.func(flatten-memref))
// expect: invalid-ir
// signature: flatten-memref.invalid-dimensional-operand-cannot-be-used-as-symbol
// trigger: pass=flatten-memref invalid-ir at=affine.for,affine.parallel+varying=memref.*,vector.*
// affects: 21 22
func.func @f(%arg0: memref<2x2xi32>) {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  affine.for %arg1 = 0 to 1 {
    %0 = arith.addi %arg1, %c0 : index
    %1 = memref.load %arg0[%c1, %0] : memref<2x2xi32>
    memref.store %1, %arg0[%c1, %c1] : memref<2x2xi32>
  }
  return
}
