// `sinkSequentialLoops` counts dependence components from the outermost loop, so fusion
// interchanges a band inside another loop by the distances of the wrong loops
// pipeline: builtin.module(func.func(affine-loop-fusion))
// expect: wrong-result
// signature: affine-loop-fusion.reordered
// trigger: pass=affine-loop-fusion wrong-code sibling-nests+in-loop+perfect-nest|holds-two-loops+carried-dependence ran-backward-dependence
// shown by: mlir-runner
// affects: 19 20 21 22
func.func @f(%arg0: memref<3xi32>, %arg1: memref<2x2xi32>) {
  affine.for %arg2 = 0 to 2 {
    affine.for %arg3 = 0 to 1 {
    }
    affine.for %arg3 = 0 to 2 {
      affine.for %arg4 = 0 to 1 {
        affine.for %arg5 = 0 to 2 {
          %0 = affine.load %arg1[%arg3, %arg5] : memref<2x2xi32>
          affine.store %0, %arg0[%arg3 + %arg5] : memref<3xi32>
        }
      }
    }
  }
  return
}
