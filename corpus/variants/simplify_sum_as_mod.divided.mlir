// The sum is an operand of a division
// pipeline: builtin.module(func.func(canonicalize))
// args: 10
// expect: out-of-bounds
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<5xi32>, %arg1: i32) {
  affine.for %arg2 = 0 to 2 {
    %0 = affine.apply affine_map<(d0) -> (d0 + 1)>(%arg2)
    %1 = affine.apply affine_map<(d0, d1) -> (((d0 floordiv 2) * 2 + d1 - 3) floordiv 2 + d0 + 4)>(%arg2, %0)
    memref.store %arg1, %arg0[%1] : memref<5xi32>
  }
  return
}
