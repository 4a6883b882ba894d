// Fusion's cost model takes each depth up to the greatest legal one to be legal, and may pick a
// slice that was rejected for leaving the producer's bounds
// pipeline: builtin.module(func.func(affine-loop-fusion))
// args: 10
// expect: wrong-result
// signature: affine-loop-fusion.write-added
// trigger: pass=affine-loop-fusion wrong-code nests-cover-differently+coupled-subscript !option=maximal
// shown by: mlir-runner
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<5x2xi32>, %arg1: i32) {
  affine.store %arg1, %arg0[0, 0] : memref<5x2xi32>
  affine.for %arg2 = 0 to 3 {
    affine.for %arg3 = 0 to 2 {
      affine.store %arg1, %arg0[%arg2 + %arg3, %arg3] : memref<5x2xi32>
    }
  }
  affine.for %arg2 = 0 to 3 {
    affine.for %arg3 = 0 to 2 {
      %0 = affine.load %arg0[%arg2 + %arg3 + 1, %arg3] : memref<5x2xi32>
    }
  }
  return
}
