// `isOpLoopInvariant` looks only at users of the same memref value, and misses views
// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
// args: 10
// expect: wrong-result
// signature: affine-licm.access-past-alias
// trigger: pass=affine-loop-invariant-code-motion wrong-code invariant-access+aliased-write
// caveat: The affine analyses are documented to take different memref values for different memory.
// shown by: mlir-runner
// affects: 16 19 20 21 22
func.func @f(%arg0: f32, %arg1: memref<2xf32, strided<[?], offset: ?>>) {
  %c0 = arith.constant 0 : index
  affine.for %arg2 = 0 to 2 {
    %subview = memref.subview %arg1[%c0] [2] [1] : memref<2xf32, strided<[?], offset: ?>> to memref<2xf32, strided<[?], offset: ?>>
    %0 = affine.load %subview[1] : memref<2xf32, strided<[?], offset: ?>>
    %1 = arith.subf %0, %arg0 : f32
    affine.store %1, %arg1[1] : memref<2xf32, strided<[?], offset: ?>>
  }
  return
}
