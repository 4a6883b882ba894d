// The branch's result has a user, which is dead.
// pipeline: builtin.module(remove-dead-values)
// expect: crash
// affects: 22
func.func @f(%arg0: memref<1xi32>, %arg1: i32, %arg2: i32, %arg3: index) {
  call @g(%arg0, %arg1, %arg2, %arg3) : (memref<1xi32>, i32, i32, index) -> ()
  return
}
func.func private @g(%arg0: memref<1xi32>, %arg1: i32, %arg2: i32, %arg3: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = memref.load %arg0[%c0] : memref<1xi32>
  %1 = arith.cmpi slt, %0, %arg2 : i32
  %2 = scf.if %1 -> (i32) {
    memref.store %arg2, %arg0[%c0] : memref<1xi32>
    scf.yield %arg1 : i32
  } else {
    scf.yield %arg1 : i32
  }
  %3 = arith.addi %2, %2 : i32
  return
}
