// A sum of vectors.
// pipeline: builtin.module(func.func(affine-parallelize{parallel-reductions=true}))
// expect: invalid-ir
// signature: affine-parallelize.invalid-result-type-cannot-match-reduction-attribute
// affects: 19 20 21 22
func.func @f() {
  %cst = arith.constant dense<0> : vector<1xindex>
  %0 = affine.for %arg0 = 0 to 1 iter_args(%arg1 = %cst) -> (vector<1xindex>) {
    %1 = arith.addi %arg1, %cst : vector<1xindex>
    affine.yield %1 : vector<1xindex>
  }
  return
}
