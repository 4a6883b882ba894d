// Fusion slices a loop of the producer that carries a dependence or a value, so iterations run out
// of order or without the earlier ones that they need
// pipeline: builtin.module(func.func(affine-loop-fusion))
// expect: wrong-result
// signature: affine-loop-fusion.reordered
// trigger: pass=affine-loop-fusion wrong-code nests-share-buffer+op=affine.for+carried-dependence ran-backward-dependence !new-buffer
// trigger: pass=affine-loop-fusion wrong-code nest-feeds-nest+inner-loop-carries
// trigger: pass=affine-loop-fusion wrong-code nest-feeds-nest+nests-cover-differently+updates-buffer+carried-dependence !new-buffer !nest-overwrites-output !nest-overwrites-input !other-effect
// upstream: llvm/llvm-project#212041
// shown by: mlir-runner
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<2xi32>, %arg1: memref<2xi32>, %arg2: memref<3xi32>) {
  %c0_i32 = arith.constant 0 : i32
  affine.for %arg3 = 0 to 2 {
    affine.for %arg4 = 0 to 2 {
      %0 = affine.load %arg0[%arg3] : memref<2xi32>
      affine.store %c0_i32, %arg1[%arg4] : memref<2xi32>
      affine.store %0, %arg2[%arg3 + %arg4] : memref<3xi32>
    }
  }
  affine.for %arg3 = 0 to 2 {
    %0 = affine.load %arg1[%arg3] : memref<2xi32>
  }
  return
}
