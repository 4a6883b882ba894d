// The size of a buffer folds to the operand of its allocation.
// pipeline: builtin.module(sccp)
// expect: wrong-result
// affects: 22
func.func @f(%arg0: memref<index>, %arg1: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = affine.for %arg2 = 0 to 2 iter_args(%arg3 = %c1) -> (index) {
    %alloca = memref.alloca(%arg3) : memref<?xi32>
    %dim = memref.dim %alloca, %c0 : memref<?xi32>
    memref.store %dim, %arg0[] : memref<index>
    %1 = arith.addi %arg3, %arg3 : index
    affine.yield %1 : index
  }
  return
}
