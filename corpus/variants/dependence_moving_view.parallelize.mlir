// The subscript makes up for the move of the view, so both iterations store to one cell.
// pipeline: builtin.module(func.func(affine-parallelize))
// args: 10
// expect: race
// affects: 16 19 20 21 22
func.func @f(%arg0: i32, %arg1: memref<3x2xi32>) {
  affine.for %arg2 = 0 to 2 {
    %subview = memref.subview %arg1[%arg2, 0] [2, 2] [1, 1] : memref<3x2xi32> to memref<2x2xi32, strided<[2, 1], offset: ?>>
    affine.store %arg0, %subview[-%arg2 + 1, 0] : memref<2x2xi32, strided<[2, 1], offset: ?>>
  }
  return
}
