// An addition of 0 between the casts folds away first
// pipeline: builtin.module(func.func(canonicalize))
// args: 4294967297
// expect: wrong-result
// affects: 16 19 20 21 22
func.func @f(%arg0: index) -> index {
  %0 = arith.index_cast %arg0 : index to i32
  %c0_i32 = arith.constant 0 : i32
  %1 = arith.addi %0, %c0_i32 : i32
  %2 = arith.index_cast %1 : i32 to index
  %c0 = arith.constant 0 : index
  %3 = arith.addi %2, %c0 : index
  return %3 : index
}
