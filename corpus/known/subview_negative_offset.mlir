// Folding makes a negative offset of a subview static, in code that never runs.
// pipeline: builtin.module(func.func(expand-strided-metadata))
// expect: invalid-ir
// signature: expand-strided-metadata.invalid-expected-offsets-to-be-non-negative-but-got
// trigger: pass=expand-strided-metadata,fold-memref-alias-ops,affine-fold-memref-alias-ops invalid-ir never-runs+op=memref.subview !strided-slice|dynamic-slice
// trigger: pass=expand-strided-metadata,fold-memref-alias-ops,affine-fold-memref-alias-ops invalid-ir negative-extent=memref.subview !strided-slice|dynamic-slice
// affects: 19 20 21 22
func.func @f(%arg0: memref<1xi32>, %arg1: i32) {
  affine.for %arg2 = 0 to -1 {
    %0 = affine.apply affine_map<() -> (-1)>()
    %subview = memref.subview %arg0[%0] [1] [1] : memref<1xi32> to memref<1xi32, strided<[1], offset: ?>>
    affine.store %arg1, %subview[0] : memref<1xi32, strided<[1], offset: ?>>
  }
  return
}
