// Scaled sums of symbols do it without any division.
// subject: dependence
// expect: out-of-memory
// signature: dependence.out-of-memory-in-checkmemrefaccessdependence
// affects: 22
func.func @f(%arg0: index, %arg1: index, %arg2: memref<f32>, %arg3: f32) {
  affine.for %arg4 = max affine_map<()[s0] -> (0, s0 - 4)>()[%arg0] to min affine_map<()[s0] -> (6, -s0 + 10)>()[%arg0] {
    affine.for %arg5 = max affine_map<()[s0, s1] -> (0, s0 * 3 + s1)>()[%arg1, %arg0] to min affine_map<(d0)[s0] -> (6, -d0 + s0 + s0 + 4)>(%arg4)[%arg0] {
      affine.for %arg6 = affine_map<(d0) -> (0)>(%arg5) to min affine_map<(d0, d1)[s0] -> (3, d0 + s0 * 2)>(%arg4, %arg5)[%arg1] {
        %0 = arith.index_cast %arg4 : index to i32
        affine.store %arg3, %arg2[] : memref<f32>
      }
    }
  }
  return
}
