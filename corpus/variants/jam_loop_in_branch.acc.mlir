// The region is that of an `acc.serial`.
// pipeline: builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))
// expect: invalid-ir
// affects: 22
func.func @f(%x: i32, %n: index) {
  affine.for %i = 0 to 2 {
    acc.serial {
      %0 = affine.for %j = 0 to 2 iter_args(%a = %x) -> (i32) {
        affine.yield %x : i32
      }
      acc.yield
    }
  }
  return
}
