// Where it does not crash, it divides the product by the symbol once too often.
// pipeline: builtin.module(func.func(affine-simplify-structures))
// args: 4 5
// expect: wrong-result
// signature: affine-simplify-structures.wrong-index
// affects: 16 19 20 21 22
func.func @f(%arg0: index, %arg1: index) -> i32 {
  %0 = affine.apply affine_map<()[s0, s1] -> (((s0 * s1) floordiv s0) floordiv s0)>()[%arg1, %arg0]
  %1 = arith.index_cast %0 : index to i32
  return %1 : i32
}
