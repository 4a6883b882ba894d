// `flatten-memref` drops the offset of an allocation's layout.
// pipeline: builtin.module(func.func(flatten-memref))
// expect: invalid-ir
// signature: flatten-memref.invalid-expected-result-type-with-offset-instead-of
// trigger: pass=flatten-memref invalid-ir laid-out-buffer op=memref.alloc,memref.alloca
// affects: 21 22
func.func @f(%arg0: i32) {
  %alloc = memref.alloc() : memref<1x1xi32, strided<[1, 1], offset: 1>>
  affine.store %arg0, %alloc[0, 0] : memref<1x1xi32, strided<[1, 1], offset: 1>>
  return
}
