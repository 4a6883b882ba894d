// `convert-vector-to-scf` rewrites a transfer inside the region of a `vector.mask`.
// pipeline: builtin.module(func.func(convert-vector-to-scf))
// expect: invalid-ir
// signature: convert-vector-to-scf.invalid-expects-maskableopinterface-within-the-mask-region
// trigger: pass=convert-vector-to-scf invalid-ir|crash at=vector.mask+op=vector.transfer_*
// upstream: llvm/llvm-project#221307
// affects: 16 20 21 22
func.func @f(%arg0: memref<1x1x1xf32>, %arg1: memref<1xf32>, %arg2: vector<1xi1>) {
  %c0 = arith.constant 0 : index
  %cst = arith.constant 3.000000e+00 : f32
  %0 = vector.mask %arg2 { vector.transfer_read %arg0[%c0, %c0, %c0], %cst {permutation_map = affine_map<(d0, d1, d2) -> (d0)>} : memref<1x1x1xf32>, vector<1xf32> } : vector<1xi1> -> vector<1xf32>
  vector.transfer_write %0, %arg1[%c0] {in_bounds = [true]} : vector<1xf32>, memref<1xf32>
  return
}
