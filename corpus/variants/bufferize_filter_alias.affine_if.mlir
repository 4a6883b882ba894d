// The op that is left out is an `affine.if`.
// pipeline: builtin.module(one-shot-bufferize{dialect-filter=tensor,linalg,bufferization})
// expect: wrong-result
// affects: 22
func.func @f(%a: tensor<2xi32>, %x: i32, %n: index) -> tensor<2xi32> {
  %0 = linalg.add ins(%a, %a : tensor<2xi32>, tensor<2xi32>) outs(%a : tensor<2xi32>) -> tensor<2xi32>
  %1 = affine.if affine_set<()[s0] : (s0 >= 0)>()[%n] -> tensor<2xi32> {
    affine.yield %0 : tensor<2xi32>
  } else {
    affine.yield %a : tensor<2xi32>
  }
  %2 = linalg.fill ins(%x : i32) outs(%0 : tensor<2xi32>) -> tensor<2xi32>
  return %1 : tensor<2xi32>
}
