// The carried tensor goes to an inner loop and to an insertion whose result is not yielded.
// pipeline: builtin.module(func.func(loop-invariant-subset-hoisting))
// expect: wrong-result
// affects: 22
func.func @f(%a: tensor<2xi32>, %b: tensor<1xi32>) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = scf.for %i = %c0 to %c1 step %c1 iter_args(%t = %a) -> tensor<2xi32> {
    %v = scf.for %j = %c0 to %c1 step %c1 iter_args(%p = %t) -> tensor<2xi32> {
      scf.yield %p : tensor<2xi32>
    }
    %s = tensor.extract_slice %t[0] [1] [1] : tensor<2xi32> to tensor<1xi32>
    %w = tensor.insert_slice %b into %t[0] [1] [1] : tensor<1xi32> into tensor<2xi32>
    scf.yield %v : tensor<2xi32>
  }
  return %0 : tensor<2xi32>
}
