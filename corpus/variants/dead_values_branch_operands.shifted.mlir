// Each branch drops another operand, so the counts agree and a live one moves.
// pipeline: builtin.module(remove-dead-values)
// expect: wrong-result
// affects: 22
func.func @f(%arg0: i1, %arg1: i32, %arg2: i32) -> i32 {
  %0 = arith.addi %arg1, %arg1 : i32
  %1 = arith.addi %arg2, %arg2 : i32
  cf.cond_br %arg0, ^bb1, ^bb2
^bb1:  // pred: ^bb0
  cf.br ^bb3(%0, %arg1, %arg1 : i32, i32, i32)
^bb2:  // pred: ^bb0
  cf.br ^bb3(%arg1, %arg2, %1 : i32, i32, i32)
^bb3(%2: i32, %3: i32, %4: i32):  // 2 preds: ^bb1, ^bb2
  return %3 : i32
}
