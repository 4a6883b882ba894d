// The buffer comes from `gpu.alloc`.
// pipeline: builtin.module(func.func(affine-loop-fusion))
// expect: invalid-ir
// affects: 22
func.func @f(%arg0: memref<1xi32>, %arg1: memref<1xi32>) {
  affine.for %arg2 = 0 to 1 {
    %0 = affine.load %arg0[0] : memref<1xi32>
    affine.store %0, %arg1[0] : memref<1xi32>
  }
  memref.dealloc %arg0 : memref<1xi32>
  %memref = gpu.alloc  host_shared () : memref<2xi32>
  affine.for %arg2 = 0 to 1 {
    %0 = affine.load %arg1[0] : memref<1xi32>
    affine.store %0, %memref[0] : memref<2xi32>
  }
  affine.for %arg2 = 0 to 1 {
    %0 = affine.load %memref[0] : memref<2xi32>
    affine.store %0, %memref[1] : memref<2xi32>
  }
  return
}
