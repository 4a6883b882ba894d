// `remove-dead-values` takes a branch on the value for dead.
// pipeline: builtin.module(remove-dead-values)
// expect: wrong-result
// affects: 22
func.func @f(%arg0: memref<i32>, %arg1: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c1_i32 = arith.constant 1 : i32
  %0 = scf.for %arg2 = %c0 to %c2 step %c1 iter_args(%arg3 = %c1_i32) -> (i32) {
    %1 = arith.subi %arg3, %arg1 : i32
    %2 = arith.addi %1, %arg1 : i32
    %3 = arith.cmpi ne, %2, %c1_i32 : i32
    %4 = scf.if %3 -> (i32) {
      %6 = arith.muli %arg1, %arg1 : i32
      memref.store %6, %arg0[] : memref<i32>
      scf.yield %6 : i32
    } else {
      scf.yield %c1_i32 : i32
    }
    memref.store %4, %arg0[] : memref<i32>
    %5 = arith.addi %arg3, %arg3 : i32
    scf.yield %5 : i32
  }
  return
}
