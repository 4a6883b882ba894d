// Fusion keeps an `affine.prefetch` in its dependence graph after a private buffer has replaced
// and erased it
// pipeline: builtin.module(func.func(affine-loop-fusion))
// expect: crash
// signature: affine-loop-fusion.crash-in-memrefdependencegraph-node-getstoreopcount
// trigger: pass=affine-loop-fusion crash nest-feeds-nest+op=affine.prefetch,affine.dma_start,affine.dma_wait
// affects: 21 22
func.func @f(%arg0: memref<1xi32>, %arg1: i32, %arg2: memref<1xi32>) {
  affine.for %arg3 = 1 to 2 {
    affine.store %arg1, %arg2[%arg3 - 1] : memref<1xi32>
  }
  affine.for %arg3 = 0 to 1 {
    %0 = affine.load %arg2[0] : memref<1xi32>
    affine.store %arg1, %arg0[0] : memref<1xi32>
  }
  affine.for %arg3 = 0 to 1 {
    affine.for %arg4 = 0 to 1 {
      %0 = affine.load %arg0[0] : memref<1xi32>
      %1 = affine.load %arg2[0] : memref<1xi32>
      affine.prefetch %arg0[0], read, locality<0>, data : memref<1xi32>
    }
  }
  affine.for %arg3 = 0 to 1 {
    affine.for %arg4 = 0 to 1 {
      %0 = affine.load %arg0[0] : memref<1xi32>
    }
  }
  return
}
