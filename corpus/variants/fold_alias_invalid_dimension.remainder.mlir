// The offset is a remainder that is computed in a branch.
// pipeline: builtin.module(func.func(affine-fold-memref-alias-ops))
// expect: invalid-ir
// affects: 22
func.func @f(%a: memref<4xi32>, %o: memref<4xi32>, %v: i32, %p: i1) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  scf.if %p {
    %x = memref.load %o[%c0] : memref<4xi32>
    %e = arith.index_cast %x : i32 to index
    %f = arith.remui %e, %c2 : index
    %s = memref.subview %a[%f] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: ?>>
    affine.store %v, %s[0] : memref<2xi32, strided<[1], offset: ?>>
  }
  return
}
