// The producer moves into a loop that has no iteration.
// pipeline: builtin.module(func.func(affine-loop-fusion{maximal=true}))
// args: 0 0
// expect: wrong-result
// affects: 22
func.func @f(%arg0: memref<1xi32>, %arg1: i32, %arg2: index) {
  affine.for %arg3 = 0 to 1 {
    affine.store %arg1, %arg0[0] : memref<1xi32>
  }
  affine.for %arg3 = 0 to %arg2 {
    %0 = affine.load %arg0[0] : memref<1xi32>
  }
  return
}
