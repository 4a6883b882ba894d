// `scf-parallel-loop-fusion` does not compare the stores of one loop with those of the other.
// pipeline: builtin.module(func.func(scf-parallel-loop-fusion))
// args: 10
// expect: race
// signature: scf-parallel-loop-fusion.race
// trigger: pass=scf-parallel-loop-fusion wrong-code loops-write-buffer
// affects: 19 20 21 22
func.func @f(%arg0: memref<2x2xi32>, %arg1: i32) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  scf.parallel (%arg2, %arg3) = (%c0, %c0) to (%c2, %c1) step (%c1, %c1) {
    memref.store %arg1, %arg0[%arg2, %c0] : memref<2x2xi32>
    scf.reduce 
  }
  scf.parallel (%arg2, %arg3) = (%c0, %c0) to (%c2, %c1) step (%c1, %c1) {
    %0 = affine.apply affine_map<(d0) -> (-d0 + 1)>(%arg2)
    memref.store %arg1, %arg0[%c0, %0] : memref<2x2xi32>
    scf.reduce 
  }
  return
}
