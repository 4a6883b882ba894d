// The vectoriser confuses the results of an op that has several
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=1}))
// expect: wrong-result
// signature: affine-super-vectorize.wrong-index
// trigger: pass=affine-super-vectorize wrong-code|invalid-ir plain-loop later-result-used
// shown by: mlir-runner
// affects: 20 21 22
func.func @f(%arg0: memref<1xi32>) {
  %c1 = arith.constant 1 : index
  %0:2 = affine.delinearize_index %c1 into (1, 2) : index, index
  affine.for %arg1 = 0 to 1 {
    %1 = arith.index_cast %0#1 : index to i32
    %2 = arith.index_cast %0#0 : index to i32
    affine.store %2, %arg0[%arg1] : memref<1xi32>
  }
  return
}
