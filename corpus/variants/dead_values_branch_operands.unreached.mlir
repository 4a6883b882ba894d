// An operand is dead only on a branch that is never taken, and the argument goes with its user.
// pipeline: builtin.module(remove-dead-values)
// args: 3 3 3
// expect: wrong-result
// affects: 22
func.func @f(%arg0: memref<1xi32>, %arg1: i32, %arg2: index, %arg3: i32) {
  %c0 = arith.constant 0 : index
  %true = arith.constant true
  cf.cond_br %true, ^bb1, ^bb2
^bb1:  // pred: ^bb0
  cf.br ^bb3(%arg3, %arg1 : i32, i32)
^bb2:  // pred: ^bb0
  cf.br ^bb3(%arg1, %arg3 : i32, i32)
^bb3(%0: i32, %1: i32):  // 2 preds: ^bb1, ^bb2
  cf.br ^bb4(%c0 : index)
^bb4(%2: index):  // 2 preds: ^bb3, ^bb5
  %3 = arith.cmpi slt, %2, %arg2 : index
  cf.cond_br %3, ^bb5(%2 : index), ^bb6
^bb5(%4: index):  // pred: ^bb4
  memref.store %1, %arg0[%4] : memref<1xi32>
  cf.br ^bb4(%arg2 : index)
^bb6:  // pred: ^bb4
  return
}
