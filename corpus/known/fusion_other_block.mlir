// Fusion makes a buffer private although another block reads it
// pipeline: builtin.module(func.func(affine-loop-fusion))
// args: 10
// expect: wrong-result
// signature: affine-loop-fusion.write-lost
// trigger: pass=affine-loop-fusion wrong-code nest-feeds-nest op=cf.br,cf.cond_br new-buffer
// shown by: mlir-runner
// affects: 16 19 20 21 22
func.func @f(%arg0: i32, %arg1: memref<1xi32>) {
  %alloc = memref.alloc() : memref<2xi32>
  affine.for %arg2 = -1 to 1 {
    affine.store %arg0, %alloc[%arg2 + 1] : memref<2xi32>
  }
  affine.for %arg2 = -1 to 1 {
    %1 = affine.load %alloc[%arg2 + 1] : memref<2xi32>
  }
  cf.br ^bb1
^bb1:  // pred: ^bb0
  %0 = affine.load %alloc[0] : memref<2xi32>
  affine.store %0, %arg1[0] : memref<1xi32>
  return
}
