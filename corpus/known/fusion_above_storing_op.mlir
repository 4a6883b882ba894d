// Fusion takes an op that holds an affine store to give no value, and moves a user of its result
// above it
// pipeline: builtin.module(func.func(affine-loop-fusion))
// expect: invalid-ir
// signature: affine-loop-fusion.invalid-operand-does-not-dominate-this-use
// trigger: pass=affine-loop-fusion invalid-ir nests-share-buffer+feeds=affine.if,scf.*,memref.alloca_scope>* at=affine.if,scf.*,memref.alloca_scope+op=affine.store,affine.vector_store
// trigger: pass=affine-loop-fusion invalid-ir nests-share-buffer+uses-loop-result result-used+op=affine.store,affine.vector_store
// affects: 21 22
func.func @f(%arg0: memref<1xf32>, %arg1: f32, %arg2: memref<1xf32>) {
  %c0 = arith.constant 0 : index
  affine.for %arg3 = 0 to 1 {
    affine.store %arg1, %arg0[0] : memref<1xf32>
  }
  %0 = memref.alloca_scope -> (f32) {
    %1 = memref.load %arg0[%c0] : memref<1xf32>
    affine.store %1, %arg2[0] : memref<1xf32>
    memref.alloca_scope.return %1 : f32
  }
  affine.for %arg3 = 0 to 1 {
    %1 = affine.load %arg0[0] : memref<1xf32>
    %2 = arith.addf %0, %1 : f32
  }
  return
}
