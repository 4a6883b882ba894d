// Folding a `collapse_shape` makes a `vector.load` or a `vector.store` run past the end of a row
// pipeline: builtin.module(func.func(fold-memref-alias-ops))
// args: 3
// expect: wrong-result
// signature: fold-memref-alias-ops.wrong-value
// trigger: pass=fold-memref-alias-ops wrong-code op=memref.collapse_shape op=vector.load,vector.store,vector.maskedload,vector.maskedstore
// caveat: What vector.load gives past the end of a row is up to the target, and the lowering to LLVM reads on.
// affects: 19 20 21 22
func.func @f(%arg0: memref<5x1xi32>, %arg1: index) {
  %collapse_shape = memref.collapse_shape %arg0 [[0, 1]] : memref<5x1xi32> into memref<5xi32>
  %0 = vector.load %collapse_shape[%arg1] : memref<5xi32>, vector<2xi32>
  affine.vector_store %0, %collapse_shape[0] : memref<5xi32>, vector<2xi32>
  return
}
