// In a branch that is never taken, a loop that stores to one cell counts as parallel
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2}))
// expect: crash
// affects: 22
#set = affine_set<() : (1 == 0)>
func.func @f(%arg0: memref<2xi32>, %arg1: i32) {
  affine.if #set() {
    affine.for %arg2 = 0 to 2 {
      affine.store %arg1, %arg0[0] : memref<2xi32>
      %0 = affine.for %arg3 = 0 to 2 iter_args(%arg4 = %arg2) -> (index) {
        affine.yield %arg4 : index
      }
    }
  }
  return
}
