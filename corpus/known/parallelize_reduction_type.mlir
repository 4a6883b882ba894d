// `affine-parallelize` makes reductions that the verifier of `affine.parallel` refuses, such as a
// sum of `index`
// pipeline: builtin.module(func.func(affine-parallelize{parallel-reductions=true}))
// expect: invalid-ir
// signature: affine-parallelize.invalid-result-type-cannot-match-reduction-attribute
// trigger: pass=affine-parallelize invalid-ir option=parallel-reductions carries-value+carries-index|carries-vector|on-tensor=arith.*|op=arith.xori,arith.max*,arith.min*
// affects: 19 20 21 22
func.func @f() {
  %c0 = arith.constant 0 : index
  %0 = affine.for %arg0 = 0 to 1 iter_args(%arg1 = %c0) -> (index) {
    %1 = arith.addi %arg1, %c0 : index
    affine.yield %1 : index
  }
  return
}
