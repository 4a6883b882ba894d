// The read stands in a `vector.mask`, and is taken out of it.
// pipeline: builtin.module(func.func(loop-invariant-subset-hoisting))
// expect: wrong-result
// affects: 22
func.func @f(%a: tensor<2xi32>, %m: vector<2xi1>, %x: i32) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = scf.for %i = %c0 to %c2 step %c1 iter_args(%t = %a) -> tensor<2xi32> {
    %s = vector.mask %m { vector.transfer_read %t[%c0], %x {in_bounds = [true]} : tensor<2xi32>, vector<2xi32> } : vector<2xi1> -> vector<2xi32>
    %d = arith.addi %s, %s : vector<2xi32>
    %v = vector.transfer_write %d, %t[%c0] {in_bounds = [true]} : vector<2xi32>, tensor<2xi32>
    scf.yield %v : tensor<2xi32>
  }
  return %0 : tensor<2xi32>
}
