// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
// args: 10
// expect: wrong-result
// signature: affine-licm.store-from-empty-loop
func.func @f(%arg0: memref<1xi32>, %arg1: i32) {
  affine.for %arg2 = 0 to 0 {
    affine.store %arg1, %arg0[0] : memref<1xi32>
  }
  return
}
