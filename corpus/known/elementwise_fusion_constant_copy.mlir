// Folding a `linalg.copy` of a constant of rank 0 crashes.
// pipeline: builtin.module(func.func(linalg-fuse-elementwise-ops))
// expect: crash
// signature: linalg-fuse-elementwise-ops.crash-in-patternapplicator-matchandrewrite
// trigger: pass=linalg-fuse-elementwise-ops crash constant-tensor=linalg.copy,linalg.transpose,linalg.broadcast,linalg.map,linalg.generic rank-zero=linalg.*
// affects: 19 20 22
func.func @f(%arg0: tensor<i32>) -> tensor<i32> {
  %cst = arith.constant dense<0> : tensor<i32>
  %0 = linalg.copy ins(%cst : tensor<i32>) outs(%arg0 : tensor<i32>) -> tensor<i32>
  return %0 : tensor<i32>
}
