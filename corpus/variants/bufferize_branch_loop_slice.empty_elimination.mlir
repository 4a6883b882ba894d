// `eliminate-empty-tensors` runs the same analysis.
// pipeline: builtin.module(eliminate-empty-tensors)
// expect: crash
// affects: 22
func.func @f(%a: tensor<1xi32>, %n: index) -> tensor<1xi32> {
  %c0 = arith.constant 0 : index
  cf.br ^bb1(%c0, %a : index, tensor<1xi32>)
^bb1(%i: index, %t: tensor<1xi32>):
  %go = arith.cmpi slt, %i, %n : index
  cf.cond_br %go, ^bb2(%t : tensor<1xi32>), ^bb3(%t : tensor<1xi32>)
^bb2(%u: tensor<1xi32>):
  %s = tensor.extract_slice %u[0] [1] [1] : tensor<1xi32> to tensor<1xi32>
  cf.br ^bb1(%n, %s : index, tensor<1xi32>)
^bb3(%v: tensor<1xi32>):
  return %v : tensor<1xi32>
}
