// A masked `vector.multi_reduction` over a unit dimension is folded to give the source, not the
// accumulator, in masked lanes.
// pipeline: builtin.module(func.func(canonicalize))
// args: 0
// expect: wrong-result
// signature: canonicalize.load-replaced
// trigger: pass=canonicalize wrong-code masked=vector.multi_reduction unit-dimension=vector.multi_reduction
// shown by: mlir-runner
// affects: 19 20 21 22
func.func @f(%arg0: index, %arg1: memref<1x2xi32>, %arg2: memref<1x1x1x2xi32>, %arg3: vector<1x1x2xi1>, %arg4: vector<1x1x2xi32>) {
  %c0_i32 = arith.constant 0 : i32
  %0 = vector.transfer_read %arg1[%arg0, %arg0], %c0_i32 {in_bounds = [true, true]} : memref<1x2xi32>, vector<1x2xi32>
  %1 = vector.mask %arg3 { vector.multi_reduction <or>, %arg4, %0 [0] : vector<1x1x2xi32> to vector<1x2xi32> } : vector<1x1x2xi1> -> vector<1x2xi32>
  vector.transfer_write %1, %arg2[%arg0, %arg0, %arg0, %arg0] {in_bounds = [true, true]} : vector<1x2xi32>, memref<1x1x1x2xi32>
  return
}
