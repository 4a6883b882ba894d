// The dependence analysis composes a bound, and takes the loop for shorter than it is.
// subject: dependence
// expect: missed-dependence
// affects: 22
func.func @f(%arg0: memref<1xi32>, %arg1: index, %arg2: i32) {
  %c3 = arith.constant 3 : index
  %0 = arith.andi %arg1, %c3 : index
  %1 = affine.apply affine_map<()[s0] -> ((s0 floordiv 2) * 2 - 1)>()[%0]
  affine.for %arg3 = 0 to affine_map<()[s0, s1] -> (s0 + s1)>()[%0, %1] {
    affine.store %arg2, %arg0[0] : memref<1xi32>
  }
  return
}
