// The reader is a loop too
// pipeline: builtin.module(func.func(affine-data-copy-generate{skip-non-unit-stride-loops=true}))
// expect: wrong-result
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<1xi32>, %arg1: memref<1xi32>) {
  %c0_i32 = arith.constant 0 : i32
  affine.for %arg2 = 0 to 1 step 2 {
    affine.for %arg3 = 0 to 1 {
      affine.store %c0_i32, %arg0[0] : memref<1xi32>
    }
    affine.for %arg3 = 0 to 1 {
      %0 = affine.load %arg0[0] : memref<1xi32>
      affine.store %0, %arg1[0] : memref<1xi32>
    }
  }
  return
}
