// An assertion in a callee guards the division
// pipeline: builtin.module(func.func(loop-invariant-code-motion))
// expect: undefined
// affects: 22
func.func @f(%arg0: i32, %arg1: i1) {
  affine.for %arg2 = 0 to 1 {
    func.call @check(%arg1) : (i1) -> ()
    %0 = arith.floordivsi %arg0, %arg0 : i32
  }
  return
}
func.func private @check(%arg0: i1) {
  cf.assert %arg0, "failed"
  return
}
