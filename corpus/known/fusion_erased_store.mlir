// Fusion counts the stores of a nest after a private buffer has replaced and erased one
// pipeline: builtin.module(func.func(affine-loop-fusion{maximal=true fast-mem-space=2 local-buf-threshold=1}))
// expect: crash
// signature: affine-loop-fusion.crash-in-memrefdependencegraph-node-getstoreopcount
// trigger: pass=affine-loop-fusion crash nest-feeds-nest+nest-overwrites-output
// affects: 22
func.func @f(%arg0: memref<11x17xi32>, %arg1: memref<9x9xi32>) {
  %c0_i32 = arith.constant 0 : i32
  %alloc = memref.alloc() : memref<8x5xi32>
  affine.for %arg2 = 0 to 8 {
    affine.for %arg3 = 3 to 8 {
      %0 = affine.load %arg0[%arg2 + 3, %arg2 * 2 + 1] : memref<11x17xi32>
      affine.store %0, %alloc[%arg2, %arg3 - 3] : memref<8x5xi32>
    }
  }
  affine.for %arg2 = 0 to 8 {
    affine.for %arg3 = 0 to 8 {
      %0 = affine.load %alloc[%arg2, 0] : memref<8x5xi32>
      affine.store %0, %arg1[%arg2 + 1, %arg3] : memref<9x9xi32>
    }
  }
  affine.for %arg2 = 0 to 8 {
    affine.for %arg3 = 0 to 6 {
      affine.prefetch %arg1[%arg2, %arg3 + 1], read, locality<1>, data : memref<9x9xi32>
      %0 = affine.load %arg0[%arg3, 0] : memref<11x17xi32>
      %1 = arith.ori %0, %c0_i32 : i32
      %2 = affine.load %arg1[%arg2 + 1, %arg3] : memref<9x9xi32>
      %3 = arith.ori %1, %2 : i32
      affine.store %3, %alloc[%arg2, 0] : memref<8x5xi32>
    }
  }
  memref.dealloc %alloc : memref<8x5xi32>
  return
}
