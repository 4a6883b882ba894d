// The slice of the wrong type feeds an op that is then rewritten without end.
// pipeline: builtin.module(func.func(canonicalize{top-down=false}))
// expect: hang
// affects: 19 20 21 22
func.func @f(%t: tensor<2x2x2x1xi32>, %i: index) -> tensor<2x2x2x1xi32> {
  %c1 = arith.constant 1 : index
  %s = tensor.extract_slice %t[%i, 0, 0, %i] [1, 2, 1, %c1] [%i, 1, %c1, 1] : tensor<2x2x2x1xi32> to tensor<1x2x?xi32>
  %a = linalg.add ins(%s, %s : tensor<1x2x?xi32>, tensor<1x2x?xi32>) outs(%s : tensor<1x2x?xi32>) -> tensor<1x2x?xi32>
  %c = tensor.cast %a : tensor<1x2x?xi32> to tensor<1x2x1xi32>
  %r = tensor.insert_slice %c into %t[0, 0, 0, 0] [1, 1, 2, 1] [1, 1, 1, 1] : tensor<1x2x1xi32> into tensor<2x2x2x1xi32>
  return %r : tensor<2x2x2x1xi32>
}
