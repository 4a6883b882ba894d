// Folding a view into a transfer computes the new indices in the region of a `vector.mask`, which
// may hold only one op
// pipeline: builtin.module(func.func(fold-memref-alias-ops))
// expect: invalid-ir
// signature: fold-memref-alias-ops.invalid-expects-only-one-operation-to-mask
// trigger: pass=fold-memref-alias-ops invalid-ir op=vector.mask may-feed=memref.subview,memref.expand_shape>vector.transfer_*
// affects: 16 19 20 21 22
func.func @f(%m: memref<4xi32>, %k: vector<2xi1>, %w: vector<2xi32>, %i: index) {
  %s = memref.subview %m[1] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: 1>>
  vector.mask %k { vector.transfer_write %w, %s[%i] {in_bounds = [true]} : vector<2xi32>, memref<2xi32, strided<[1], offset: 1>> } : vector<2xi1>
  return
}
