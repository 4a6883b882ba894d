// Normalising a loop simplifies its bound.
// pipeline: builtin.module(func.func(affine-loop-normalize))
// expect: wrong-result
// affects: 22
func.func @f(%arg0: memref<13xindex>, %arg1: index) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %0 = arith.andi %arg1, %c3 : index
  %1 = arith.ori %0, %c1 : index
  affine.for %arg2 = 0 to 3 {
    %2 = affine.apply affine_map<(d0)[s0] -> (d0 * s0 + d0 floordiv s0 + d0 mod 2)>(%arg2)[%1]
    affine.for %arg3 = affine_map<(d0) -> (d0)>(%2) to 13 step 2 {
      affine.store %arg2, %arg0[%arg3] : memref<13xindex>
    }
  }
  return
}
