// The other user is the loop itself.
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// args: 10
// expect: wrong-result
// signature: affine-data-copy-generate.new-buffer-stale
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<1xi32>, %arg1: memref<1xi32>, %arg2: i32) {
  %0 = affine.for %arg3 = 0 to 1 iter_args(%arg4 = %arg0) -> (memref<1xi32>) {
    %1 = affine.load %arg0[0] : memref<1xi32>
    affine.store %arg2, %arg0[0] : memref<1xi32>
    affine.yield %arg1 : memref<1xi32>
  }
  return
}
