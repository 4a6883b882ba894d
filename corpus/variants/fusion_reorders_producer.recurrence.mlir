// The slice lacks the earlier iteration whose store it reads.
// pipeline: builtin.module(func.func(affine-loop-fusion))
// args: 10
// expect: wrong-result
// affects: 22
func.func @f(%arg0: memref<1xi32>, %arg1: i32) {
  %alloc = memref.alloc() : memref<3xi32>
  affine.store %arg1, %alloc[0] : memref<3xi32>
  affine.for %arg2 = 0 to 2 {
    %0 = affine.load %alloc[%arg2] : memref<3xi32>
    affine.store %0, %alloc[%arg2 + 1] : memref<3xi32>
  }
  affine.for %arg2 = 0 to 1 {
    %0 = affine.load %alloc[2] : memref<3xi32>
    affine.store %0, %arg0[0] : memref<1xi32>
  }
  return
}
