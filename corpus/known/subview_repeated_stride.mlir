// `computeMemRefRankReductionMask` counts equal or dynamic strides and ignores their order, so it
// drops the wrong unit dimension of a subview
// pipeline: builtin.module(func.func(fold-memref-alias-ops))
// expect: wrong-result
// signature: fold-memref-alias-ops.wrong-address
// trigger: pass=fold-memref-alias-ops,affine-fold-memref-alias-ops,expand-strided-metadata wrong-code rank-reducing=memref.subview unit-dimension=memref.subview dynamic-shape=memref.subview|laid-out-buffer !strided-slice|dynamic-slice
// trigger: pass=expand-strided-metadata invalid-ir rank-reducing=memref.subview unit-dimension=memref.subview dynamic-shape=memref.subview|laid-out-buffer !strided-slice|dynamic-slice !varying=memref.*
// trigger: pass=one-shot-bufferize crash|invalid-ir rank-reducing=tensor.* unit-dimension=tensor.* !on-tensor=scf.forall
// upstream: llvm/llvm-project#184334
// affects: 19 20 21 22
func.func @f(%m: memref<2x2x2xi32, strided<[?, ?, ?]>>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %s = memref.subview %m[0, 0, 0] [1, 2, 1] [1, 1, 1] : memref<2x2x2xi32, strided<[?, ?, ?]>> to memref<1x2xi32, strided<[?, ?]>>
  %x = memref.load %s[%c0, %c1] : memref<1x2xi32, strided<[?, ?]>>
  return %x : i32
}
