// An element is taken from a tensor of elements.
// pipeline: builtin.module(sccp)
// expect: wrong-result
// affects: 22
func.func @f(%arg0: memref<i32>, %arg1: i32) {
  %c0 = arith.constant 0 : index
  %c1_i32 = arith.constant 1 : i32
  %0 = affine.for %arg2 = 0 to 2 iter_args(%arg3 = %c1_i32) -> (i32) {
    %from_elements = tensor.from_elements %arg3, %arg1 : tensor<2xi32>
    %extracted = tensor.extract %from_elements[%c0] : tensor<2xi32>
    memref.store %extracted, %arg0[] : memref<i32>
    %1 = arith.addi %arg3, %arg3 : i32
    affine.yield %1 : i32
  }
  return
}
