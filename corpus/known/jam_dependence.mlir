// Unroll-and-jam checks no dependence
// pipeline: builtin.module(func.func(affine-loop-unroll-jam))
// args: 10
// expect: wrong-result
// signature: affine-loop-unroll-jam.reordered
// trigger: pass=affine-loop-unroll-jam wrong-code first-op+op=affine.for+carried-dependence ran-backward-dependence
// trigger: pass=affine-loop-unroll-jam wrong-code first-op+op=affine.for+op=func.call,opaque.*,vector.print,cf.assert,affine.dma_start,memref.dma_start,gpu.*,acc.*
// caveat: The pass may be meant to leave the check of dependences to its caller.
// shown by: mlir-runner
// affects: 16 19 20 21 22
// upstream: llvm/llvm-project#196554
func.func @f(%arg0: i32, %arg1: memref<2xi32>) {
  affine.for %arg2 = 0 to 4 {
    affine.for %arg3 = 0 to 2 {
      %0 = affine.load %arg1[1] : memref<2xi32>
      %1 = arith.muli %0, %arg0 : i32
      affine.store %1, %arg1[%arg3] : memref<2xi32>
    }
  }
  return
}
