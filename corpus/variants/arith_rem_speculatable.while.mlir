// The body of an scf.while may not run either.
// pipeline: builtin.module(func.func(loop-invariant-code-motion))
// args: 0 0
// expect: undefined
// signature: licm.division-from-empty-loop
// affects: 19 20 21 22
func.func @f(%arg0: index, %arg1: i32) {
  %c0 = arith.constant 0 : index
  %0:2 = scf.while (%arg2 = %c0, %arg3 = %arg1) : (index, i32) -> (index, i32) {
    %1 = arith.cmpi slt, %arg2, %arg0 : index
    scf.condition(%1) %arg0, %arg1 : index, i32
  } do {
  ^bb0(%arg2: index, %arg3: i32):
    %1 = arith.remui %arg1, %arg1 : i32
    scf.yield %arg0, %arg1 : index, i32
  }
  return
}
