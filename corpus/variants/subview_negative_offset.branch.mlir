// The code that never runs is a branch.
// pipeline: builtin.module(func.func(expand-strided-metadata))
// expect: invalid-ir
// affects: 22
func.func @f(%arg0: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  affine.if affine_set<() : (-1 >= 0)>() {
    %0 = affine.apply affine_map<() -> (-1)>()
    %subview = memref.subview %arg0[%0] [%c0] [1] : memref<1xi32> to memref<?xi32, strided<[1], offset: ?>>
    %1 = affine.load %subview[0] : memref<?xi32, strided<[1], offset: ?>>
    affine.store %1, %arg0[0] : memref<1xi32>
  }
  return
}
