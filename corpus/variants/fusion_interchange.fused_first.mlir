// The nest is perfect only once its two inner loops have been fused
// pipeline: builtin.module(func.func(affine-loop-fusion))
// expect: invalid-ir
// affects: 19 20 21 22
func.func @f(%arg0: index, %arg1: memref<1xi32>, %arg2: i32) {
  affine.for %arg3 = 0 to 1 {
  }
  affine.for %arg3 = 0 to 2 {
    affine.for %arg4 = 0 to 1 {
      affine.store %arg2, %arg1[0] : memref<1xi32>
    }
    affine.for %arg4 = affine_map<(d0, d1)[s0] -> (0)>(%arg3, %arg0)[%arg0] to affine_map<()[s0] -> (1)>()[%arg0] {
      %0 = affine.load %arg1[0] : memref<1xi32>
    }
  }
  return
}
