// Without `min` bounds, parallel tiling multiplies by the step twice in a tile's guard.
// pipeline: builtin.module(func.func(scf-parallel-loop-tiling{no-min-max-bounds=true parallel-loop-tile-sizes=3}))
// expect: wrong-result
// signature: scf-parallel-loop-tiling.write-lost
// trigger: pass=scf-parallel-loop-tiling wrong-code option=no-min-max-bounds at=scf.parallel+has-step
// upstream: llvm/llvm-project#203693
// shown by: mlir-runner
// affects: 19 20 21 22
func.func @f(%arg0: memref<4xi32>, %arg1: i32) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  scf.parallel (%arg2) = (%c0) to (%c4) step (%c2) {
    memref.store %arg1, %arg0[%arg2] : memref<4xi32>
    scf.reduce
  }
  return
}
