// When the vectoriser gives up on a nest, it leaves uses of the loop that it erases
// pipeline: builtin.module(func.func(affine-super-vectorize{vectorize-reductions=true virtual-vector-size=1}))
// expect: crash
// signature: affine-super-vectorize.crash-in-nestedpattern-matchone
// trigger: pass=affine-super-vectorize crash|invalid-ir option=vectorize-reductions plain-loop+carries-value+variable-as-data|computed-subscript|op=affine.apply,memref.dim,memref.rank
// affects: 19 20 21 22
func.func @f(%arg0: memref<1xi32>, %arg1: i32) {
  %0 = affine.apply affine_map<() -> (0)>()
  affine.for %arg2 = 0 to 1 {
    %1 = affine.for %arg3 = 0 to 1 iter_args(%arg4 = %arg1) -> (i32) {
      %2 = affine.load %arg0[symbol(%0)] : memref<1xi32>
      %3 = arith.muli %arg4, %arg1 : i32
      affine.yield %3 : i32
    }
  }
  return
}
