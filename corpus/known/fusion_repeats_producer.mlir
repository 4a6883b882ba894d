// Fusion runs the producer again in each of the consumer's iterations, though that changes what it
// leaves
// pipeline: builtin.module(func.func(affine-loop-fusion))
// args: 10
// expect: wrong-result
// signature: affine-loop-fusion.write-added
// trigger: pass=affine-loop-fusion wrong-code nest-revisits-cell+nest-overwrites-output
// trigger: pass=affine-loop-fusion wrong-code nest-revisits-cell+nest-feeds-nest+nests-both-read !new-buffer
// trigger: pass=affine-loop-fusion wrong-code nest-feeds-nest+updates-buffer !nests-both-read !nests-cover-differently !other-effect !nest-overwrites-input
// trigger: pass=affine-loop-fusion wrong-code nest-feeds-nest+updates-buffer+guarded-access new-buffer
// trigger: pass=affine-loop-fusion wrong-code nest-feeds-nest+invariant-access+updates-buffer new-buffer !invariant-store !guarded-access !nests-both-read !nests-cover-differently !other-effect !nest-overwrites-input
// trigger: pass=affine-loop-fusion wrong-code nest-feeds-nest+nest-overwrites-output !nests-both-read !nests-cover-differently !other-effect !nest-overwrites-input
// trigger: pass=affine-loop-fusion wrong-code nests-both-read+updates-buffer !nest-feeds-nest !nests-cover-differently !other-effect !nest-overwrites-input
// trigger: pass=affine-loop-fusion wrong-code nest-feeds-nest+access-beside-loop+carried-dependence !nests-both-read !nests-cover-differently !other-effect !nest-overwrites-input
// trigger: pass=affine-loop-fusion wrong-code nest-feeds-nest+nests-cover-differently+updates-buffer new-buffer !nests-both-read !other-effect !nest-overwrites-input
// shown by: mlir-runner
// affects: 16 19 20 21 22
// upstream: llvm/llvm-project#196604
func.func @f(%arg0: memref<3xi32>, %arg1: i32) {
  affine.for %arg2 = 0 to 1 {
    affine.store %arg1, %arg0[1] : memref<3xi32>
  }
  affine.for %arg2 = 0 to 2 {
    %0 = affine.load %arg0[0] : memref<3xi32>
    affine.store %0, %arg0[%arg2 + 1] : memref<3xi32>
  }
  return
}
