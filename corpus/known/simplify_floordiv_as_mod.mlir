// Simplifying a sum of `i mod s`, `i floordiv s` or `i * s` turns one of them into another
// pipeline: builtin.module(func.func(affine-fold-memref-alias-ops))
// args: 3 10
// expect: wrong-result
// signature: affine-fold-memref-alias-ops.write-added
// trigger: pass=folders,lower-affine,affine-loop-normalize,affine-loop-unroll,affine-loop-unroll-jam,affine-loop-tile,normalize-memrefs wrong-code symbol-used-two-ways !divides-remainder !divides-twice-by-symbol
// shown by: mlir-runner
// affects: 22
func.func @f(%arg0: index, %arg1: memref<4xi32>, %arg2: i32) {
  affine.for %arg3 = 0 to 3 {
    %0 = affine.apply affine_map<(d0)[s0] -> ((d0 mod s0) mod 2)>(%arg3)[%arg0]
    %subview = memref.subview %arg1[%0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: ?>>
    affine.store %arg2, %subview[%arg3 + %arg3 floordiv symbol(%arg0) - (%arg3 floordiv 2) * 2] : memref<2xi32, strided<[1], offset: ?>>
  }
  return
}
