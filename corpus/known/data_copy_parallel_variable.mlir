// `addAffineParallelOpDomain` fails if a subscript lacks one of the variables of an
// `affine.parallel`, so data copy writes back the whole buffer
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// expect: wrong-result
// signature: affine-data-copy-generate.new-buffer-unfilled
// trigger: pass=affine-data-copy-generate wrong-code at=affine.parallel+several-dimensions+op=affine.store !several-sides
// shown by: mlir-runner
// affects: 19 20 21 22
func.func @f(%arg0: memref<2xi32>, %arg1: memref<1xi32>) {
  %0 = affine.load %arg1[0] : memref<1xi32>
  affine.parallel (%arg2, %arg3) = (0, 0) to (1, 1) {
    affine.store %0, %arg0[%arg2] : memref<2xi32>
  }
  return
}
