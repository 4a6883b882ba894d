// An extension between the casts is folded into the second
// pipeline: builtin.module(func.func(canonicalize))
// args: 88 14
// expect: wrong-result
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<1xindex>, %arg1: index, %arg2: index) {
  %0 = arith.addi %arg1, %arg1 : index
  %1 = arith.index_cast %0 : index to i8
  %2 = arith.extsi %1 : i8 to i32
  %3 = arith.index_cast %2 : i32 to index
  affine.store %3, %arg0[0] : memref<1xindex>
  return
}
