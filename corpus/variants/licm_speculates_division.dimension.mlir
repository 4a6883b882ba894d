// A `memref.dim` whose index may name no dimension
// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
// expect: undefined
// affects: 22
func.func @f(%m: memref<?xi32>, %n: index, %k: index) {
  affine.for %i = 0 to %k {
    %d = memref.dim %m, %n : memref<?xi32>
  }
  return
}
