// The remainder is written with a quotient.
// pipeline: builtin.module(func.func(affine-simplify-min-max))
// expect: wrong-result
// affects: 22
func.func @f(%arg0: memref<1xi32>) {
  affine.for %arg1 = 1 to 6 {
    %0 = affine.apply affine_map<(d0) -> ((d0 floordiv 5) * -5 + d0)>(%arg1)
    %1 = affine.max affine_map<(d0) -> (0, d0 ceildiv 4)>(%0)
    %2 = arith.index_cast %1 : index to i32
    affine.store %2, %arg0[0] : memref<1xi32>
  }
  return
}
