// A branch between the casts folds away first
// pipeline: builtin.module(func.func(canonicalize))
// args: 5159813008582172273 0
// expect: wrong-result
// affects: 16 19 20 21 22
func.func @f(%arg0: index, %arg1: memref<1xindex>, %arg2: i32) {
  %c0 = arith.constant 0 : index
  %true = arith.constant true
  %0 = scf.if %true -> (i32) {
    %2 = arith.index_cast %arg0 : index to i32
    scf.yield %2 : i32
  } else {
    scf.yield %arg2 : i32
  }
  %1 = arith.index_cast %0 : i32 to index
  memref.store %1, %arg1[%c0] : memref<1xindex>
  return
}
