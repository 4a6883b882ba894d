// `convert-parallel-loops-to-gpu` lets each thread run what stands beside the inner loop, or none
// if that is empty.
// pipeline: builtin.module(func.func(convert-parallel-loops-to-gpu))
// args: 10
// expect: wrong-result
// signature: convert-parallel-loops-to-gpu.write-lost
// trigger: pass=convert-parallel-loops-to-gpu wrong-code at=scf.parallel+effect-beside-loop
// affects: 19 20 21 22
func.func @f(%arg0: memref<2xi32>, %arg1: i32) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  scf.parallel (%arg2, %arg3) = (%c0, %c1) to (%c1, %c2) step (%c1, %c1) {
    scf.parallel (%arg4) = (%c1) to (%c1) step (%c1) {
      scf.reduce 
    } {mapping = [#gpu.loop_dim_map<processor = thread_x, map = (d0) -> (d0), bound = (d0) -> (d0)>]}
    memref.store %arg1, %arg0[%c1] : memref<2xi32>
    scf.reduce 
  } {mapping = [#gpu.loop_dim_map<processor = block_x, map = (d0) -> (d0), bound = (d0) -> (d0)>, #gpu.loop_dim_map<processor = block_y, map = (d0) -> (d0), bound = (d0) -> (d0)>]}
  return
}
