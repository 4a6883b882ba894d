// Folding or expanding a subview uses an index that varies in a loop as a symbol
// pipeline: builtin.module(func.func(fold-memref-alias-ops))
// expect: invalid-ir
// signature: fold-memref-alias-ops.invalid-dimensional-operand-cannot-be-used-as-symbol
// trigger: pass=fold-memref-alias-ops,expand-strided-metadata invalid-ir op=memref.subview at=affine.for,affine.parallel+varying=memref.*,vector.*
// trigger: pass=expand-strided-metadata invalid-ir dynamic-shape=memref.collapse_shape at=affine.for,affine.parallel+varying=memref.*
// affects: 21 22
func.func @f(%arg0: memref<2xi32>, %arg1: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %subview = memref.subview %arg0[%c1] [1] [1] : memref<2xi32> to memref<1xi32, strided<[1], offset: ?>>
  affine.for %arg2 = 0 to 1 {
    %0 = arith.addi %arg2, %c0 : index
    memref.store %arg1, %subview[%0] : memref<1xi32, strided<[1], offset: ?>>
  }
  return
}
