// An option for testing makes the pass descend into a loop with a step.
// pipeline: builtin.module(func.func(affine-data-copy-generate{skip-non-unit-stride-loops=true}))
// args: 10
// expect: wrong-result
// affects: 16 19 20 21 22
func.func @f(%arg0: i32, %arg1: memref<1xi32>, %arg2: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  affine.for %arg3 = 0 to 1 step 2 {
    affine.for %arg4 = 0 to 1 {
      affine.store %arg0, %arg1[0] : memref<1xi32>
    }
    %0 = affine.load %arg1[0] : memref<1xi32>
    memref.store %0, %arg2[%c0] : memref<1xi32>
  }
  return
}
