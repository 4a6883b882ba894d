// Data copy transfers more than its buffer holds if a bound is a min.
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// expect: out-of-bounds
// signature: affine-data-copy-generate.out-of-bounds
// affects: 22
func.func @f(%arg0: memref<1x1xi32>) {
  affine.for %arg1 = 0 to 1 {
    affine.for %arg2 = -1 to min affine_map<(d0) -> (1, d0)>(%arg1) {
      %0 = affine.load %arg0[%arg1, %arg2 + 1] : memref<1x1xi32>
    }
  }
  return
}
