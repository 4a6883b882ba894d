// `remove-dead-values` erases a dead argument of a callee or a block, and then reads its type where
// a loop or a branch that stays passes it on.
// pipeline: builtin.module(remove-dead-values)
// expect: crash
// signature: remove-dead-values.crash
// trigger: pass=remove-dead-values crash|invalid-ir passes-on-argument !dead-code
// affects: 22
func.func @f(%arg0: memref<1xf32>, %arg1: f32) {
  %0 = call @callee0(%arg0, %arg1) : (memref<1xf32>, f32) -> f32
  return
}
func.func private @callee0(%arg0: memref<1xf32>, %arg1: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %0 = memref.load %arg0[%c0] : memref<1xf32>
  %1 = arith.cmpf ord, %arg1, %0 : f32
  %2 = scf.if %1 -> (f32) {
    %3 = memref.load %arg0[%c0] : memref<1xf32>
    scf.yield %arg1 : f32
  } else {
    scf.yield %arg1 : f32
  }
  return %arg1 : f32
}
