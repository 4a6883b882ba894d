// The dimension that is asked for no longer exists
// pipeline: builtin.module(normalize-memrefs)
// expect: invalid-ir
// affects: 16 19 20 21 22
func.func @f() {
  %c1 = arith.constant 1 : index
  affine.for %arg0 = 0 to 1 {
    %alloc = memref.alloc() : memref<1x1xi32, strided<[1, 1]>>
    %dim = memref.dim %alloc, %c1 : memref<1x1xi32, strided<[1, 1]>>
    %0 = affine.load %alloc[0, symbol(%dim) - 1] : memref<1x1xi32, strided<[1, 1]>>
  }
  return
}
