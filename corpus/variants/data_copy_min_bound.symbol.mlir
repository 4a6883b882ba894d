// A side of the bound depends on a symbol.
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// expect: out-of-bounds
// signature: affine-data-copy-generate.out-of-bounds
// affects: 21 22
func.func @f(%arg0: memref<4xi32>) {
  %0 = affine.min affine_map<() -> (2)>()
  affine.for %arg1 = %0 to min affine_map<()[s0] -> (s0 + 2, 3)>()[%0] {
    %1 = affine.load %arg0[symbol(%0)] : memref<4xi32>
    %2 = affine.load %arg0[%arg1 + 1] : memref<4xi32>
  }
  return
}
