// Fusion reads the first bound of a private buffer of rank 0, which has none, and acts on garbage.
// pipeline: builtin.module(func.func(affine-loop-fusion))
// expect: crash
// signature: affine-loop-fusion.out-of-memory-in-getaffinedimexpr
// trigger: pass=affine-loop-fusion crash|blow-up nest-feeds-nest+rank-zero=affine.store
// affects: 22
func.func @f(%arg0: memref<i32>, %arg1: i32) {
  affine.for %arg2 = 0 to 1 {
    affine.store %arg1, %arg0[] : memref<i32>
  }
  affine.for %arg2 = 0 to 1 {
    affine.for %arg3 = 0 to 1 {
      %0 = affine.load %arg0[] : memref<i32>
    }
  }
  return
}
