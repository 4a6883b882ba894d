// The divisor is a constant, and a dynamic stride makes the whole expression semi-affine
// pipeline: builtin.module(func.func(flatten-memref))
// args: 2 1013791785
// expect: wrong-result
// affects: 21 22
func.func @f(%arg0: memref<3x?xi32>, %arg1: index, %arg2: i32) {
  %0 = affine.apply affine_map<()[s0] -> ((-(s0 mod 2) + s0) ceildiv 2)>()[%arg1]
  memref.store %arg2, %arg0[%arg1, %0] : memref<3x?xi32>
  return
}
