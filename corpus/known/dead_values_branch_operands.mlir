// `remove-dead-values` drops a block's argument, and not the operands of all branches to it.
// pipeline: builtin.module(remove-dead-values)
// expect: invalid-ir
// signature: remove-dead-values.invalid-branch-has-operands-for-successor-but-target-block
// trigger: pass=remove-dead-values invalid-ir|crash op=cf.cond_br,cf.switch
// trigger: pass=remove-dead-values wrong-code joins-values=3
// trigger: pass=remove-dead-values wrong-code joins-values=2 dead-code
// upstream: llvm/llvm-project#217015
// affects: 20 21 22
func.func @f(%arg0: i32, %arg1: i32) {
  %0 = arith.cmpi eq, %arg0, %arg0 : i32
  cf.cond_br %0, ^bb1, ^bb2
^bb1:  // pred: ^bb0
  cf.br ^bb3(%arg1 : i32)
^bb2:  // pred: ^bb0
  cf.br ^bb3(%arg0 : i32)
^bb3(%1: i32):  // 2 preds: ^bb1, ^bb2
  return
}
