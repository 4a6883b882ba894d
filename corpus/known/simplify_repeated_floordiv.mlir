// Simplification gets repeated division by one symbol wrong.
// pipeline: builtin.module(func.func(canonicalize))
// args: 37 3
// expect: wrong-result
// signature: canonicalize.wrong-index affine-simplify-min-max.write-lost affine-simplify-min-max.wrong-index affine-simplify-min-max.wrong-value affine-simplify-structures.wrong-index canonicalize.wrong-operand canonicalize.wrong-value
// affects: 22
func.func @f(%arg0: index, %arg1: index) -> i32 {
  %0 = affine.apply affine_map<()[s0, s1] -> ((((s0 * s1) floordiv s0) floordiv s0) floordiv s0)>()[%arg1, %arg0]
  %1 = arith.index_cast %0 : index to i32
  return %1 : i32
}
