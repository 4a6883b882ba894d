// The vectoriser regroups a reduction and keeps its promise not to overflow.
// pipeline: builtin.module(func.func(affine-super-vectorize{vectorize-reductions=true virtual-vector-size=1}))
// args: -2147483648
// expect: wrong-result
// signature: affine-super-vectorize.wrong-carried-value
// trigger: pass=affine-super-vectorize wrong-code option=vectorize-reductions plain-loop+carries-value+no-wrap=arith.addi,arith.muli !ragged-trips=virtual-vector-size !has-step !scaled-subscript
// affects: 19 20 21 22
func.func @f(%out: memref<1xi64>, %x: i32) {
  %zero = arith.constant 0 : i32
  %0 = affine.for %i = 0 to 2 iter_args(%product = %zero) -> (i32) {
    %next = arith.muli %product, %x overflow<nsw> : i32
    affine.yield %next : i32
  }
  %1 = arith.extsi %0 : i32 to i64
  affine.store %1, %out[0] : memref<1xi64>
  return
}
