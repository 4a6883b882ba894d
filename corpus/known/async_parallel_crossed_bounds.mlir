// `async-parallel-for` runs iterations of a loop whose trip count is negative.
// pipeline: builtin.module(async-parallel-for)
// args: 10
// expect: wrong-result
// signature: async-parallel-for.write-added
// trigger: pass=async-parallel-for wrong-code at=scf.parallel+bounds-may-cross ran-empty-loop
// upstream: llvm/llvm-project#225254
// affects: 19 20 21 22
func.func @f(%arg0: memref<2xi32>, %arg1: i32) {
  %c-3 = arith.constant -3 : index
  %c-2 = arith.constant -2 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%arg2, %arg3) = (%c-3, %c-2) to (%c-2, %c-3) step (%c1, %c1) {
    memref.store %arg1, %arg0[%c1] : memref<2xi32>
    scf.reduce 
  }
  return
}
