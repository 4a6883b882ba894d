// A folded load applies its index to the wrong dimension.
// pipeline: builtin.module(func.func(fold-memref-alias-ops))
// expect: wrong-result
// affects: 22
func.func @f(%m: memref<2x2x2xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %s = memref.subview %m[0, 0, 0] [1, 2, 1] [1, 1, 4] : memref<2x2x2xi32> to memref<2x1xi32, strided<[2, 4]>>
  %x = memref.load %s[%c1, %c0] : memref<2x1xi32, strided<[2, 4]>>
  return %x : i32
}
