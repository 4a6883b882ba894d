// The region that data copy transfers follows only the first side of a `max` or `min` bound of an
// `affine.parallel`.
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// args: 10
// expect: out-of-bounds
// signature: affine-data-copy-generate.out-of-bounds
// trigger: pass=affine-data-copy-generate wrong-code at=affine.parallel+several-sides
// upstream: llvm/llvm-project#184130
// affects: 21 22
func.func @f(%arg0: memref<1xi32>, %arg1: i32) {
  affine.for %arg2 = 0 to 1 {
    affine.parallel (%arg3) = (max(0, 3)) to (4) {
      affine.store %arg1, %arg0[%arg3 - 3] : memref<1xi32>
    }
    %0 = affine.load %arg0[0] : memref<1xi32>
  }
  return
}
