// Folding `memref.dim` asks for the dropped dimensions.
// pipeline: builtin.module(sccp)
// expect: crash
// affects: 22
func.func @f(%arg0: index, %arg1: memref<1x1x4xi32>, %arg2: index) -> index {
  %c1 = arith.constant 1 : index
  %subview = memref.subview %arg1[0, 0, 0] [1, 1, %arg2] [1, 2, 1] : memref<1x1x4xi32> to memref<1x?xi32, strided<[8, 1]>>
  %dim = memref.dim %subview, %c1 : memref<1x?xi32, strided<[8, 1]>>
  return %dim : index
}
