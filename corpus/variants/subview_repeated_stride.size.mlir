// The expanded view has its sizes in another order.
// pipeline: builtin.module(func.func(expand-strided-metadata))
// expect: invalid-ir
// affects: 22
func.func @f(%m: memref<?x?x?x?xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %s = memref.subview %m[0, 0, 0, 0] [1, 2, 1, 2] [1, 1, 1, 1] : memref<?x?x?x?xi32> to memref<1x2x2xi32, strided<[?, ?, 1]>>
  %x = memref.load %s[%c0, %c1, %c0] : memref<1x2x2xi32, strided<[?, ?, 1]>>
  return %x : i32
}
