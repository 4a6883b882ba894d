// Fusion puts the producer below an `affine.parallel` of the consumer, whose iterations then race
// on the buffer that it writes
// pipeline: builtin.module(func.func(affine-loop-fusion{maximal=true}))
// expect: race
// signature: affine-loop-fusion.race
// trigger: pass=affine-loop-fusion wrong-code nests-share-buffer+op=affine.parallel at=affine.parallel+op=affine.for
// affects: 21 22
func.func @f(%arg0: memref<2xi32>, %arg1: memref<2x2xi32>) {
  %alloc = memref.alloc() : memref<2xi32>
  affine.for %arg2 = 0 to 2 {
    %0 = affine.load %arg0[%arg2] : memref<2xi32>
    affine.store %0, %alloc[%arg2] : memref<2xi32>
  }
  affine.for %arg2 = 0 to 1 {
    affine.parallel (%arg3) = (0) to (2) {
      affine.for %arg4 = 0 to 2 {
        affine.for %arg5 = 0 to 1 {
          %0 = affine.load %alloc[%arg4] : memref<2xi32>
          affine.store %0, %arg1[%arg3, %arg4] : memref<2x2xi32>
        }
      }
    }
  }
  return
}
