// `convert-vector-to-scf` gives a write that skips a dimension a unit one, and extends its mask
// wrongly.
// pipeline: builtin.module(func.func(convert-vector-to-scf))
// expect: invalid-ir
// signature: convert-vector-to-scf.invalid-inferred-mask-type-and-mask-operand-type-don
// trigger: pass=convert-vector-to-scf wrong-code|invalid-ir masked=vector.transfer_write gapped-map !permuted-map
// upstream: llvm/llvm-project#144893
// affects: 19 20 21 22
func.func @f(%arg0: index, %arg1: memref<1x1x1xi32>, %arg2: vector<2x2xi1>, %arg3: vector<2x2xi32>) {
  vector.transfer_write %arg3, %arg1[%arg0, %arg0, %arg0], %arg2 {permutation_map = affine_map<(d0, d1, d2) -> (d0, d2)>} : vector<2x2xi32>, memref<1x1x1xi32>
  return
}
