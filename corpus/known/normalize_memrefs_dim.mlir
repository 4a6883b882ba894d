// normalize-memrefs changes the shape that memref.dim reports.
// pipeline: builtin.module(normalize-memrefs)
// expect: out-of-bounds
// signature: normalize-memrefs.out-of-bounds normalize-memrefs.undefined-view normalize-memrefs.write-lost normalize-memrefs.wrong-address
// affects: 22
func.func @f() {
  %c0 = arith.constant 0 : index
  %alloca = memref.alloca() : memref<2x1xi32, affine_map<(d0, d1) -> (d0 floordiv 2, d1 + 2, d0 mod 2)>>
  %dim = memref.dim %alloca, %c0 : memref<2x1xi32, affine_map<(d0, d1) -> (d0 floordiv 2, d1 + 2, d0 mod 2)>>
  %0 = affine.load %alloca[symbol(%dim) - 2, 0] : memref<2x1xi32, affine_map<(d0, d1) -> (d0 floordiv 2, d1 + 2, d0 mod 2)>>
  return
}
