// The type allows either unit dimension to be the one that is dropped.
// pipeline: builtin.module(func.func(expand-strided-metadata))
// expect: inconclusive
func.func @f(%arg0: index, %arg1: memref<?x?xi32>) -> index {
  %c2 = arith.constant 2 : index
  %0 = arith.maxsi %arg0, %c2 : index
  %subview = memref.subview %arg1[0, 0] [1, 1] [1, %0] : memref<?x?xi32> to memref<1xi32, strided<[?]>>
  %base_buffer, %offset, %sizes, %strides = memref.extract_strided_metadata %subview : memref<1xi32, strided<[?]>> -> memref<i32>, index, index, index
  return %strides : index
}
