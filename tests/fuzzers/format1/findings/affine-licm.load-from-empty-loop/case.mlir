// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
// args: 0
// expect: out-of-bounds
// signature: affine-licm.load-from-empty-loop
func.func @f(%arg0: index, %arg1: memref<?xi32>) {
  affine.for %arg2 = 0 to %arg0 {
    %0 = affine.load %arg1[0] : memref<?xi32>
  }
  return
}
