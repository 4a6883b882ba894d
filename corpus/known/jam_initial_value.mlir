// Unroll-and-jam starts the copies of an inner loop's carried value from an induction value that it
// defines later.
// pipeline: builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))
// expect: invalid-ir
// signature: affine-loop-unroll-jam.invalid-operand-does-not-dominate-this-use
// trigger: pass=affine-loop-unroll-jam invalid-ir first-op+inner-loop-carries at=affine.for+in-loop+carries-index !op=affine.if,scf.*
// affects: 16 19 20 21 22
func.func @f(%arg0: i32) {
  affine.for %arg1 = 0 to 2 {
    %0 = affine.for %arg2 = 0 to 0 iter_args(%arg3 = %arg1) -> (index) {
      affine.yield %arg1 : index
    }
    %1 = arith.muli %arg0, %arg0 : i32
  }
  return
}
