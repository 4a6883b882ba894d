// `affine-scalrep` reuses a load inside an `scf.for` that may store to its cell
// pipeline: builtin.module(func.func(affine-scalrep))
// args: 3
// expect: wrong-result
// signature: affine-scalrep.load-replaced
// trigger: pass=affine-scalrep wrong-code at=scf.for,scf.while+updates-buffer
// shown by: mlir-runner
// affects: 16 19 20 21 22
func.func @f(%arg0: index, %arg1: memref<4xf32>) {
  %c1 = arith.constant 1 : index
  %cst = arith.constant -3.000000e+00 : f32
  %0 = affine.load %arg1[symbol(%arg0)] : memref<4xf32>
  scf.for %arg2 = %c1 to %arg0 step %c1 {
    %1 = affine.load %arg1[symbol(%arg0)] : memref<4xf32>
    %2 = arith.addf %cst, %1 : f32
    affine.store %2, %arg1[3] : memref<4xf32>
  }
  return
}
