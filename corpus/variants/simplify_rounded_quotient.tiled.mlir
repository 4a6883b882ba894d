// Tiling simplifies the trip count.
// pipeline: builtin.module(func.func(affine-loop-tile{tile-size=2}))
// expect: wrong-result
// affects: 22
func.func @f(%arg0: memref<index>, %arg1: index, %arg2: index) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %0 = arith.andi %arg1, %c3 : index
  %1 = arith.andi %arg2, %c3 : index
  %2 = arith.ori %1, %c1 : index
  %3 = affine.apply affine_map<()[s0, s1] -> (s0 - s0 mod s1)>()[%0, %2]
  affine.for %arg3 = 0 to affine_map<()[s0, s1] -> (s0 floordiv s1)>()[%3, %2] {
    memref.store %arg3, %arg0[] : memref<index>
  }
  return
}
