// The quotient is divided once more.
// pipeline: builtin.module(func.func(canonicalize))
// args: 0
// expect: wrong-result
// affects: 19 20 21 22
func.func @f(%arg0: index, %arg1: memref<1xi32>) {
  %0 = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%arg0]
  %1 = affine.apply affine_map<()[s0] -> (((-(1 mod s0) + 1) floordiv s0) floordiv s0)>()[%0]
  %2 = arith.index_cast %1 : index to i32
  affine.store %2, %arg1[0] : memref<1xi32>
  return
}
