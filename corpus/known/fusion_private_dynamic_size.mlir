// Fusion makes a private buffer although it found no constant size for it, and reads bounds that it
// lacks.
// pipeline: builtin.module(func.func(affine-loop-fusion{maximal=true}))
// expect: crash
// signature: affine-loop-fusion.crash
// trigger: pass=affine-loop-fusion crash|blow-up nest-feeds-nest dynamic-shape=affine.store,affine.vector_store !symbolic-bound
// affects: 16 21 22
func.func @f(%arg0: memref<3x?xi32>, %arg1: i32) {
  affine.for %arg2 = 0 to 3 {
    affine.store %arg1, %arg0[%arg2, %arg2] : memref<3x?xi32>
  }
  affine.for %arg2 = 0 to 1 {
    %0 = affine.load %arg0[2, 2] : memref<3x?xi32>
    %1 = affine.load %arg0[1, 1] : memref<3x?xi32>
  }
  return
}
