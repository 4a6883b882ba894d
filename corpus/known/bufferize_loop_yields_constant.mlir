// The result of a loop is not taken to alias what the loop yields, so a constant or a live tensor
// is overwritten.
// pipeline: builtin.module(one-shot-bufferize{allow-return-allocs-from-loops=true})
// expect: undefined
// signature: one-shot-bufferize.undefined-copy
// trigger: pass=one-shot-bufferize wrong-code option=allow-return-allocs-from-loops on-tensor=arith.constant constant-tensor=scf.yield,scf.condition !on-tensor=vector.transfer_write,scf.forall
// trigger: pass=one-shot-bufferize wrong-code option=allow-return-allocs-from-loops on-tensor=scf.yield,scf.condition+yields-outer-value !on-tensor=vector.transfer_write,scf.forall
// trigger: pass=one-shot-bufferize wrong-code option=allow-return-allocs-from-loops at=scf.for,scf.while+may-feed=bufferization.to_tensor>scf.yield,scf.condition !on-tensor=vector.transfer_write,scf.forall
// trigger: pass=one-shot-bufferize wrong-code option=allow-return-allocs-from-loops at=scf.for,scf.while+may-feed=bufferization.to_tensor>tensor.extract_slice,tensor.expand_shape,tensor.collapse_shape+may-feed=tensor.extract_slice,tensor.expand_shape,tensor.collapse_shape>scf.yield,scf.condition !on-tensor=vector.transfer_write,scf.forall
// affects: 19 20 21 22
func.func @f(%arg0: tensor<2x2xf32>, %arg1: tensor<4x2x2xf32>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = scf.for %arg2 = %c1 to %c2 step %c1 iter_args(%arg3 = %arg1) -> (tensor<4x2x2xf32>) {
    %cst = arith.constant dense<[[[3.000000e+00, 4.000000e+00], [9.000000e+00, 1.000000e+00]], [[3.000000e+00, 3.000000e+00], [3.000000e+00, 3.000000e+00]], [[7.000000e+00, 6.000000e+00], [9.000000e+00, 1.000000e+00]], [[3.000000e+00, 6.000000e+00], [9.000000e+00, 7.000000e+00]]]> : tensor<4x2x2xf32>
    scf.yield %cst : tensor<4x2x2xf32>
  }
  %inserted_slice = tensor.insert_slice %arg0 into %0[0, 0, 0] [1, 2, 2] [1, 1, 1] : tensor<2x2xf32> into tensor<4x2x2xf32>
  return
}
