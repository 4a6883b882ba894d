// pipeline: builtin.module(func.func(affine-loop-unroll))
// args: -1
// expect: out-of-bounds
// signature: affine-loop-unroll.empty-loop-runs
func.func @f(%arg0: index, %arg1: memref<1xi32>) {
  %memref, %asyncToken = gpu.alloc async () : memref<1xi32>
  gpu.wait [%asyncToken]
  %0 = affine.min affine_map<() -> (0)>()
  affine.for %arg2 = 0 to %arg0 {
    %1 = affine.load %arg1[%arg2] : memref<1xi32>
  }
  return
}
