// An `scf.for` yields one new tensor twice, and its two results are not taken to alias.
// pipeline: builtin.module(one-shot-bufferize{bufferize-function-boundaries=true allow-return-allocs-from-loops=true})
// expect: wrong-result
// signature: one-shot-bufferize.wrong-value
// trigger: pass=one-shot-bufferize wrong-code option=allow-return-allocs-from-loops several-results=scf.for+repeated-operand=scf.yield !on-tensor=arith.constant,vector.transfer_write,scf.forall !yields-outer-value
// trigger: pass=one-shot-bufferize wrong-code option=allow-return-allocs-from-loops several-results=scf.for+feeds=tensor.extract_slice,tensor.cast,tensor.expand_shape,tensor.collapse_shape,arith.select,scf.if>scf.yield !on-tensor=arith.constant,vector.transfer_write,scf.forall !yields-outer-value
// affects: 19 20 21 22
func.func @f(%a: tensor<1xi32>, %b: tensor<1xi32>, %x: i32, %y: i32) -> (tensor<1xi32>, tensor<1xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0:2 = scf.for %i = %c0 to %c1 step %c1 iter_args(%t = %a, %u = %b) -> (tensor<1xi32>, tensor<1xi32>) {
    %k = tensor.from_elements %y : tensor<1xi32>
    scf.yield %k, %k : tensor<1xi32>, tensor<1xi32>
  }
  %1 = tensor.insert %x into %0#0[%c0] : tensor<1xi32>
  return %1, %0#1 : tensor<1xi32>, tensor<1xi32>
}
