// `isTilingValid` sees only affine loads and stores
// pipeline: builtin.module(func.func(affine-loop-tile{tile-size=2}))
// args: 1 89
// expect: wrong-result
// signature: affine-loop-tile.reordered
// trigger: pass=affine-loop-tile wrong-code perfect-nest+other-effect|on-buffer=linalg.*,memref.generic_atomic_rmw
// shown by: mlir-runner
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<2xi32>, %arg1: index, %arg2: i32) {
  affine.for %arg3 = 0 to 2 {
    affine.for %arg4 = 0 to 3 {
      %0 = memref.load %arg0[%arg1] : memref<2xi32>
      %1 = arith.addi %arg2, %0 : i32
      memref.store %1, %arg0[%arg3] : memref<2xi32>
    }
  }
  return
}
