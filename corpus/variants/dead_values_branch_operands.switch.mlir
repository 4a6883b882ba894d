// The branch is a `cf.switch`.
// pipeline: builtin.module(remove-dead-values)
// expect: invalid-ir
// affects: 22
func.func @f(%arg0: i32, %arg1: i32) {
  cf.switch %arg0 : i32, [
    default: ^bb1(%arg0 : i32),
    1: ^bb1(%arg1 : i32)
  ]
^bb1(%0: i32):  // 2 preds: ^bb0, ^bb0
  return
}
