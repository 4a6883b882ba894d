// A quotient is turned into the product beside it.
// pipeline: builtin.module(normalize-memrefs)
// args: 3 10
// expect: out-of-bounds
// affects: 22
func.func @f(%arg0: index, %arg1: memref<7x2xi32, strided<[2, 1], offset: 1>>, %arg2: i32) {
  affine.for %arg3 = 0 to 3 {
    affine.store %arg2, %arg1[%arg3 * symbol(%arg0), %arg3 floordiv symbol(%arg0) + 1] : memref<7x2xi32, strided<[2, 1], offset: 1>>
  }
  return
}
