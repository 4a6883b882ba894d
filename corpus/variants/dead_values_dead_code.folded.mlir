// The condition takes an argument, and still folds to a constant.
// pipeline: builtin.module(remove-dead-values)
// expect: crash
// affects: 19 20 21 22
func.func @f(%arg0: index, %arg1: memref<1xi32>, %arg2: i32) {
  %c0 = arith.constant 0 : index
  %0 = arith.cmpi ugt, %arg2, %arg2 : i32
  scf.if %0 {
    scf.for %arg3 = %c0 to %arg0 step %arg0 {
      func.call @callee0(%arg0, %arg1) : (index, memref<1xi32>) -> ()
    }
  }
  return
}
func.func private @callee0(%arg0: index, %arg1: memref<1xi32>) {
  %0 = memref.load %arg1[%arg0] : memref<1xi32>
  memref.store %0, %arg1[%arg0] : memref<1xi32>
  return
}
