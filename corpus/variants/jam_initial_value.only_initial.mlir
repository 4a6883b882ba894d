// The induction variable is used only as the initial value.
// pipeline: builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))
// expect: invalid-ir
// affects: 22
func.func @f(%x: i32) {
  affine.for %i = 0 to 2 {
    %0 = affine.for %j = 0 to 2 iter_args(%a = %i) -> (index) {
      %1 = arith.index_cast %x : i32 to index
      affine.yield %1 : index
    }
    %2 = arith.muli %x, %x : i32
  }
  return
}
