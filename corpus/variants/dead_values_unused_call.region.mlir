// The callee writes in an `scf.execute_region` that yields the dead argument.
// pipeline: builtin.module(remove-dead-values)
// expect: crash
// affects: 22
func.func @f(%arg0: memref<i32>, %arg1: i32, %arg2: i32) {
  call @callee0(%arg0, %arg1, %arg2) : (memref<i32>, i32, i32) -> ()
  return
}
func.func private @callee0(%arg0: memref<i32>, %arg1: i32, %arg2: i32) {
  %0 = scf.execute_region -> i32 {
    memref.store %arg2, %arg0[] : memref<i32>
    scf.yield %arg1 : i32
  }
  return
}
