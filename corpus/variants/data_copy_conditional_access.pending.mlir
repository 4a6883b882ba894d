// The buffer that a condition kept the loop from touching belongs to a pending transfer.
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// expect: race
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<1x1xi32>, %arg1: memref<1x1xi32>) {
  %0 = gpu.memcpy async %arg1, %arg0 : memref<1x1xi32>, memref<1x1xi32>
  affine.for %arg2 = 0 to 1 {
    affine.if affine_set<() : (1 == 0)>() {
      %1 = affine.load %arg1[0, 0] : memref<1x1xi32>
      affine.store %1, %arg1[0, 0] : memref<1x1xi32>
    }
  }
  gpu.wait [%0]
  return
}
