// The sliced loop carries a value, and each slice starts from the initial one.
// pipeline: builtin.module(func.func(affine-loop-fusion{maximal=true}))
// args: 10 62
// expect: wrong-result
// affects: 22
func.func @f(%arg0: memref<2xi32>, %arg1: i32, %arg2: i32) {
  affine.for %arg3 = 0 to 1 {
    %0 = affine.for %arg4 = 0 to 2 iter_args(%arg5 = %arg1) -> (i32) {
      affine.store %arg5, %arg0[%arg4] : memref<2xi32>
      affine.yield %arg2 : i32
    }
  }
  affine.for %arg3 = 0 to 2 {
    %0 = affine.load %arg0[%arg3] : memref<2xi32>
  }
  return
}
