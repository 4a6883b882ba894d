// `normalize-memrefs` changes what an `affine.if` yields, and not its result
// pipeline: builtin.module(normalize-memrefs)
// expect: invalid-ir
// signature: normalize-memrefs.invalid-types-mismatch-between-yield-and-its-parent
// trigger: pass=normalize-memrefs invalid-ir laid-out-buffer on-buffer=affine.yield
// affects: 16 19 20 21 22
func.func @f(%b: memref<4xi32, strided<[1], offset: 1>>, %n: index) {
  %r = affine.if affine_set<()[s0] : (s0 >= 0)>()[%n] -> memref<4xi32, strided<[1], offset: 1>> {
    affine.yield %b : memref<4xi32, strided<[1], offset: 1>>
  } else {
    affine.yield %b : memref<4xi32, strided<[1], offset: 1>>
  }
  return
}
