// The outer loop is seen to be empty once its bound is folded.
// pipeline: builtin.module(inline)
// expect: invalid-ir
// affects: 21 22
func.func @f(%arg0: memref<1xi32>, %arg1: i32) {
  %c0 = arith.constant 0 : index
  %dim = memref.dim %arg0, %c0 : memref<1xi32>
  affine.for %arg2 = %dim to 1 {
    affine.for %arg3 = 0 to min affine_map<(d0) -> (d0, 0)>(%arg2) {
      affine.store %arg1, %arg0[0] : memref<1xi32>
    }
  }
  return
}
