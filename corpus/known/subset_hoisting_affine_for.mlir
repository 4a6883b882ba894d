// Subset hoisting asks an `affine.for` for its loop results, which that op does not provide.
// pipeline: builtin.module(func.func(loop-invariant-subset-hoisting))
// expect: crash
// signature: loop-invariant-subset-hoisting.crash-in-hoistloopinvariantsubsets
// trigger: pass=loop-invariant-subset-hoisting crash at=affine.for+carries-value+on-tensor=tensor.extract_slice,vector.transfer_read+on-tensor=tensor.insert_slice,vector.transfer_write on-tensor=affine.for
// affects: 19 20 21 22
func.func @f(%a: tensor<2xi32>, %b: tensor<1xi32>) -> tensor<2xi32> {
  %0 = affine.for %i = 0 to 2 iter_args(%t = %a) -> tensor<2xi32> {
    %s = tensor.extract_slice %t[0] [1] [1] : tensor<2xi32> to tensor<1xi32>
    %v = tensor.insert_slice %s into %t[0] [1] [1] : tensor<1xi32> into tensor<2xi32>
    affine.yield %v : tensor<2xi32>
  }
  return %0 : tensor<2xi32>
}
