// `convert-vector-to-scf` unpacks the mask of a permuted transfer along the wrong dimension.
// pipeline: builtin.module(func.func(convert-vector-to-scf))
// args: 0
// expect: undefined
// signature: convert-vector-to-scf.undefined-branch
// trigger: pass=convert-vector-to-scf wrong-code|invalid-ir masked=vector.transfer_* permuted-map
// upstream: llvm/llvm-project#144889
// affects: 21 22
func.func @f(%arg0: memref<1x1x2xf32>, %arg1: index, %arg2: vector<2x1xi1>) {
  %cst = arith.constant 3.000000e+00 : f32
  %0 = vector.transfer_read %arg0[%arg1, %arg1, %arg1], %cst, %arg2 {in_bounds = [true, false], permutation_map = affine_map<(d0, d1, d2) -> (d1, d0)>} : memref<1x1x2xf32>, vector<1x2xf32>
  vector.transfer_write %0, %arg0[%arg1, %arg1, %arg1] {in_bounds = [true, true]} : vector<1x2xf32>, memref<1x1x2xf32>
  return
}
