// The masked result is written by a transfer.
// pipeline: builtin.module(func.func(canonicalize))
// args: 0
// expect: wrong-result
// affects: 22
func.func @f(%arg0: index, %arg1: memref<1x1x1xi32>, %arg2: vector<1x1x1xi32>, %arg3: vector<1x1x1xi1>) {
  %cst = arith.constant dense<0> : vector<1x1xi32>
  %0 = vector.mask %arg3 { vector.multi_reduction <add>, %arg2, %cst [0] : vector<1x1x1xi32> to vector<1x1xi32> } : vector<1x1x1xi1> -> vector<1x1xi32>
  vector.transfer_write %0, %arg1[%arg0, %arg0, %arg0] {in_bounds = [true, true]} : vector<1x1xi32>, memref<1x1x1xi32>
  return
}
