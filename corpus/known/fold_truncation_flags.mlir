// Two truncations are folded into one that keeps the outer one's promise not to overflow.
// pipeline: builtin.module(func.func(canonicalize))
// args: 4294967296
// expect: wrong-result
// signature: canonicalize.wrong-operand
// trigger: pass=folders,transform-interpreter wrong-code may-feed=arith.trunci>arith.trunci no-wrap=arith.trunci
// affects: 21 22
func.func @f(%arg0: i64) -> i8 {
  %0 = arith.trunci %arg0 : i64 to i32
  %1 = arith.trunci %0 overflow<nsw> : i32 to i8
  return %1 : i8
}
