// Folding a subview into an affine access uses an offset that is no valid dimension
// pipeline: builtin.module(func.func(affine-fold-memref-alias-ops))
// expect: invalid-ir
// signature: affine-fold-memref-alias-ops.invalid-operand-cannot-be-used-as-dimension-id
// trigger: pass=affine-fold-memref-alias-ops invalid-ir varying=memref.subview
// trigger: pass=affine-fold-memref-alias-ops invalid-ir at=affine.*,scf.*,memref.alloca_scope+feeds=arith.index_cast*,arith.a*,arith.m*,arith.s*,arith.rem*,arith.div*,arith.ceildiv*,arith.floordiv*,arith.ori,arith.xori,affine.min,affine.max,affine.load,memref.load,memref.dim,scf.execute_region>memref.subview
// affects: 22
func.func @f(%arg0: memref<1x1xi32>, %arg1: index, %arg2: i32) {
  %c0 = arith.constant 0 : index
  scf.for %arg3 = %c0 to %arg1 step %arg1 {
    %subview = memref.subview %arg0[%arg3, 0] [1, 1] [1, 1] : memref<1x1xi32> to memref<1xi32, strided<[1], offset: ?>>
    affine.store %arg2, %subview[0] : memref<1xi32, strided<[1], offset: ?>>
  }
  return
}
