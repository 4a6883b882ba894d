// Simplification takes (x - x mod s) ceildiv s for 0 if x is a sum with s.
// pipeline: builtin.module(func.func(canonicalize))
// args: 3 10 3
// expect: wrong-result
// signature: canonicalize.wrong-carried-value
// affects: 19 22
func.func @f(%arg0: index, %arg1: memref<1xf32>, %arg2: f32, %arg3: index) {
  %0 = affine.apply affine_map<()[s0, s1] -> ((s0 + s1) mod s1)>()[%arg0, %arg3]
  %1 = affine.apply affine_map<()[s0, s1, s2] -> ((s0 + s1 - s2) ceildiv s1)>()[%arg0, %arg3, %0]
  %2 = arith.index_cast %1 : index to i32
  %3 = arith.sitofp %2 : i32 to f32
  %4 = affine.for %arg4 = 0 to 1 iter_args(%arg5 = %arg2) -> (f32) {
    affine.yield %3 : f32
  }
  affine.store %3, %arg1[0] : memref<1xf32>
  return
}
