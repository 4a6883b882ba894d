// The operands of the bound cancel.
// pipeline: builtin.module(func.func(affine-loop-fusion))
// expect: crash
// affects: 22
func.func @f(%arg0: memref<3xi32>, %arg1: index, %arg2: i32) {
  affine.for %arg3 = 0 to 3 {
    affine.store %arg2, %arg0[%arg3] : memref<3xi32>
  }
  affine.for %arg3 = 1 to affine_map<(d0, d1) -> (-d0 + d1 + 3)>(%arg1, %arg1) {
    %0 = affine.load %arg0[%arg3] : memref<3xi32>
  }
  return
}
