// When fusion fails to make a private buffer, it forgets that the nest uses the old one, and may
// move the nest above its allocation.
// pipeline: builtin.module(func.func(affine-loop-fusion))
// expect: invalid-ir
// signature: affine-loop-fusion.invalid-operand-does-not-dominate-this-use
// trigger: pass=affine-loop-fusion invalid-ir nest-feeds-nest feeds=memref.alloc,memref.alloca,memref.realloc,gpu.alloc>affine.store,affine.vector_store !carries-value !inner-bound-varies !inner-loop-carries !symbolic-bound
// affects: 21 22
func.func @f(%arg0: memref<1xi32>, %arg1: memref<1xi32>) {
  affine.for %arg2 = 0 to 1 {
    %0 = affine.load %arg0[0] : memref<1xi32>
    affine.store %0, %arg1[0] : memref<1xi32>
  }
  memref.dealloc %arg0 : memref<1xi32>
  %alloc = memref.alloc() : memref<2xi32>
  affine.for %arg2 = 0 to 1 {
    %0 = affine.load %arg1[0] : memref<1xi32>
    affine.store %0, %alloc[0] : memref<2xi32>
  }
  affine.for %arg2 = 0 to 1 {
    %0 = affine.load %alloc[0] : memref<2xi32>
    affine.store %0, %alloc[1] : memref<2xi32>
  }
  return
}
