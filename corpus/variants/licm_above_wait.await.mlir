// The wait is an `async.await`
// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
// expect: race
// affects: 22
func.func @f(%arg0: memref<2xi32>, %arg1: memref<2xi32>, %arg2: i32) {
  %c0 = arith.constant 0 : index
  %token = async.execute {
    memref.store %arg2, %arg0[%c0] : memref<2xi32>
    async.yield
  }
  affine.for %arg3 = 0 to 1 {
    async.await %token : !async.token
    %0 = affine.load %arg0[0] : memref<2xi32>
    affine.store %0, %arg1[%arg3] : memref<2xi32>
  }
  return
}
