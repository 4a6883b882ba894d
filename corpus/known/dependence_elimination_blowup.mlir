// Eliminating the variables of a few nested `mod` and `floordiv` takes memory or time without
// bound, in each pass that analyses accesses
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// expect: out-of-memory
// signature: affine-data-copy-generate.out-of-memory-in-getmemoryfootprintbytes
// trigger: pass=dependence,affine-data-copy-generate,affine-loop-fusion,affine-loop-tile,affine-scalrep,affine-parallelize,affine-super-vectorize blow-up knots=3
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<11xi32>, %arg1: memref<8xi32>, %arg2: i32) {
  affine.for %arg3 = -2 to 8 {
    affine.for %arg4 = affine_map<(d0) -> ((d0 * -2 + 1) mod 3)>(%arg3) to affine_map<(d0) -> ((d0 * -2 + 1) mod 3 + 3)>(%arg3) {
      %0 = affine.load %arg0[%arg4 + 2] : memref<11xi32>
      affine.for %arg5 = affine_map<(d0) -> ((d0 - 1) mod 3 + d0)>(%arg4) to affine_map<(d0) -> ((d0 - 1) mod 3 + d0 + 1)>(%arg4) {
        %1 = affine.load %arg1[(%arg5 + %arg3) mod 8] : memref<8xi32>
        %2 = affine.apply affine_map<(d0) -> (0)>(%arg3)
      }
    }
  }
  return
}
