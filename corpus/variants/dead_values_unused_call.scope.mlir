// The op that stays is a `memref.alloca_scope`
// pipeline: builtin.module(remove-dead-values)
// expect: crash
// affects: 22
func.func @f(%arg0: memref<1xi32>) {
  %c0_i32 = arith.constant 0 : i32
  call @callee0(%arg0, %c0_i32) : (memref<1xi32>, i32) -> ()
  return
}
func.func private @callee0(%arg0: memref<1xi32>, %arg1: i32) {
  %c0 = arith.constant 0 : index
  %0 = memref.alloca_scope  -> (i32) {
    %1 = memref.load %arg0[%c0] : memref<1xi32>
    memref.alloca_scope.return %arg1 : i32
  }
  return
}
