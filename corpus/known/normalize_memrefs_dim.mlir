// `normalize-memrefs` changes the shape that `memref.dim` reports
// pipeline: builtin.module(normalize-memrefs)
// expect: out-of-bounds
// signature: normalize-memrefs.out-of-bounds
// trigger: pass=normalize-memrefs wrong-code|invalid-ir laid-out-buffer op=memref.dim
// shown by: mlir-runner
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<7xi32>) {
  %c0 = arith.constant 0 : index
  %alloc = memref.alloc() : memref<1xi32, strided<[1], offset: 1>>
  %dim = memref.dim %alloc, %c0 : memref<1xi32, strided<[1], offset: 1>>
  %0 = affine.load %arg0[symbol(%dim) + 5] : memref<7xi32>
  return
}
