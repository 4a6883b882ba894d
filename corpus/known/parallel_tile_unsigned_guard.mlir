// Without `min` bounds, parallel tiling guards a tile by an unsigned comparison.
// pipeline: builtin.module(func.func(scf-parallel-loop-tiling{parallel-loop-tile-sizes=2 no-min-max-bounds=true}))
// expect: wrong-result
// signature: scf-parallel-loop-tiling.write-lost
// trigger: pass=scf-parallel-loop-tiling wrong-code option=no-min-max-bounds at=scf.parallel+negative-bound
// upstream: llvm/llvm-project#223233
// shown by: mlir-runner
// affects: 19 20 21 22
func.func @f(%arg0: memref<2xi32>) {
  %c0_i32 = arith.constant 0 : i32
  %c1 = arith.constant 1 : index
  %c-1 = arith.constant -1 : index
  %c0 = arith.constant 0 : index
  scf.parallel (%arg1) = (%c-1) to (%c0) step (%c1) {
    %0 = memref.atomic_rmw andi %c0_i32, %arg0[%c1] : (i32, memref<2xi32>) -> i32
    scf.reduce 
  }
  return
}
