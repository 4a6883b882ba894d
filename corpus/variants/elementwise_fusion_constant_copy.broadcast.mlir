// The copy is a `linalg.broadcast` that adds no dimension.
// pipeline: builtin.module(func.func(linalg-fuse-elementwise-ops))
// expect: crash
// affects: 22
func.func @f(%o: tensor<i32>) -> tensor<i32> {
  %a = arith.constant dense<1> : tensor<i32>
  %1 = linalg.broadcast ins(%a : tensor<i32>) outs(%o : tensor<i32>) dimensions = []
  return %1 : tensor<i32>
}
