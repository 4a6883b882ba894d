// `hasDependencePath` does not remember where it has been, so each further access between two
// nests doubles the time of fusion
// pipeline: builtin.module(func.func(affine-loop-fusion))
// expect: hang
// signature: affine-loop-fusion.hang-in-memrefdependencegraph-getfusedloopnestinsertionpoint
// trigger: pass=affine-loop-fusion blow-up sibling-nests crowded-block=24 !knots=3
// upstream: llvm/llvm-project#199011
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<2xi32>, %arg1: memref<1xi32>, %arg2: memref<1xi32>, %arg3: i32) {
  affine.for %arg4 = 0 to 2 {
    affine.store %arg3, %arg0[%arg4] : memref<2xi32>
    affine.store %arg3, %arg1[0] : memref<1xi32>
  }
  affine.store %arg3, %arg1[0] : memref<1xi32>
  affine.store %arg3, %arg1[0] : memref<1xi32>
  affine.store %arg3, %arg1[0] : memref<1xi32>
  affine.store %arg3, %arg1[0] : memref<1xi32>
  affine.store %arg3, %arg1[0] : memref<1xi32>
  affine.store %arg3, %arg1[0] : memref<1xi32>
  affine.store %arg3, %arg1[0] : memref<1xi32>
  affine.store %arg3, %arg1[0] : memref<1xi32>
  affine.store %arg3, %arg1[0] : memref<1xi32>
  affine.store %arg3, %arg1[0] : memref<1xi32>
  affine.store %arg3, %arg1[0] : memref<1xi32>
  affine.store %arg3, %arg1[0] : memref<1xi32>
  affine.store %arg3, %arg1[0] : memref<1xi32>
  affine.store %arg3, %arg1[0] : memref<1xi32>
  affine.store %arg3, %arg1[0] : memref<1xi32>
  affine.store %arg3, %arg1[0] : memref<1xi32>
  affine.store %arg3, %arg1[0] : memref<1xi32>
  affine.store %arg3, %arg1[0] : memref<1xi32>
  affine.store %arg3, %arg1[0] : memref<1xi32>
  affine.store %arg3, %arg1[0] : memref<1xi32>
  affine.store %arg3, %arg1[0] : memref<1xi32>
  affine.store %arg3, %arg1[0] : memref<1xi32>
  affine.store %arg3, %arg1[0] : memref<1xi32>
  affine.store %arg3, %arg1[0] : memref<1xi32>
  affine.store %arg3, %arg1[0] : memref<1xi32>
  affine.store %arg3, %arg1[0] : memref<1xi32>
  affine.store %arg3, %arg1[0] : memref<1xi32>
  affine.store %arg3, %arg1[0] : memref<1xi32>
  affine.store %arg3, %arg1[0] : memref<1xi32>
  affine.store %arg3, %arg1[0] : memref<1xi32>
  affine.store %arg3, %arg1[0] : memref<1xi32>
  affine.store %arg3, %arg1[0] : memref<1xi32>
  affine.store %arg3, %arg1[0] : memref<1xi32>
  affine.store %arg3, %arg1[0] : memref<1xi32>
  affine.store %arg3, %arg1[0] : memref<1xi32>
  affine.store %arg3, %arg1[0] : memref<1xi32>
  affine.store %arg3, %arg1[0] : memref<1xi32>
  affine.store %arg3, %arg1[0] : memref<1xi32>
  affine.store %arg3, %arg1[0] : memref<1xi32>
  affine.store %arg3, %arg1[0] : memref<1xi32>
  %0 = affine.load %arg2[0] : memref<1xi32>
  affine.for %arg4 = 0 to 2 {
    %1 = affine.load %arg0[%arg4] : memref<2xi32>
    affine.store %0, %arg2[0] : memref<1xi32>
  }
  return
}
