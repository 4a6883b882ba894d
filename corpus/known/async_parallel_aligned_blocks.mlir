// Where `async-parallel-for` aligns its blocks with inner loops, two tasks run the same iterations.
// pipeline: builtin.module(async-parallel-for{min-task-size=4})
// args: 10
// expect: race
// signature: async-parallel-for.race
// trigger: pass=async-parallel-for wrong-code at=scf.parallel+several-dimensions !bounds-may-cross
// affects: 19 20 21 22
func.func @f(%arg0: memref<3x4xi32>, %arg1: i32) {
  %c3 = arith.constant 3 : index
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.parallel (%arg2, %arg3) = (%c0, %c0) to (%c4, %c3) step (%c3, %c1) {
    memref.store %arg1, %arg0[%arg3, %arg2] : memref<3x4xi32>
    scf.reduce 
  }
  return
}
