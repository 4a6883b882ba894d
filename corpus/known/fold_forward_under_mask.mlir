// The folder of `vector.transfer_read` forwards what was just written, though the read stands in a
// `vector.mask`.
// pipeline: builtin.module(func.func(canonicalize))
// expect: wrong-result
// signature: canonicalize.load-replaced
// trigger: pass=folders,transform-interpreter wrong-code op=vector.mask masked=vector.transfer_read may-feed=vector.transfer_write>vector.transfer_read !feeds=vector.transfer_read,vector.mask>vector.transfer_write
// affects: 19 20 21 22
func.func @f(%a: tensor<2xi32>, %v: vector<2xi32>, %m: vector<2xi1>, %x: i32) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %w = vector.transfer_write %v, %a[%c0] {in_bounds = [true]} : vector<2xi32>, tensor<2xi32>
  %r = vector.mask %m { vector.transfer_read %w[%c0], %x {in_bounds = [true]} : tensor<2xi32>, vector<2xi32> } : vector<2xi1> -> vector<2xi32>
  return %r : vector<2xi32>
}
