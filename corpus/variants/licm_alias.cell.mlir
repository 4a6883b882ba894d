// The other memref is loaded from a cell
// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
// expect: wrong-result
// affects: 22
func.func @f(%arg0: memref<2xi32>, %arg1: memref<2xi32>, %arg2: i32) {
  %alloca = memref.alloca() : memref<memref<2xi32>>
  memref.store %arg0, %alloca[] : memref<memref<2xi32>>
  %0 = memref.load %alloca[] : memref<memref<2xi32>>
  affine.for %arg3 = 0 to 2 {
    %1 = affine.load %arg0[0] : memref<2xi32>
    affine.store %1, %arg1[%arg3] : memref<2xi32>
    affine.store %arg2, %0[0] : memref<2xi32>
  }
  return
}
