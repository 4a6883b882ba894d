// The stored value comes from an scf.execute_region.
// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
// args: 0 0
// expect: wrong-result
// affects: 22
func.func @f(%arg0: index, %arg1: memref<1xi32>, %arg2: i32) {
  affine.for %arg3 = 0 to %arg0 {
    %0 = scf.execute_region -> i32 {
      scf.yield %arg2 : i32
    }
    affine.store %0, %arg1[0] : memref<1xi32>
  }
  return
}
