// Eliminating the variables of a few nested mod and floordiv takes memory or time without bound, in
// each pass that analyses accesses.
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// expect: out-of-memory
// signature: affine-data-copy-generate.out-of-memory-in-getmemoryfootprintbytes affine-loop-fusion.out-of-memory-in-canfuseloops affine-loop-tile.hang-in-istilingvalid
// affects: 22
func.func @f(%arg0: memref<6xi32>) {
  affine.for %arg1 = 0 to 3 {
    affine.parallel (%arg2) = ((%arg1 mod 3) mod 2) to (min((((%arg1 * 2) mod 3 + 1) mod 2) * 2 + 1, 8)) {
      %0 = affine.load %arg0[(%arg1 + %arg2) ceildiv 2] : memref<6xi32>
    }
  }
  return
}
