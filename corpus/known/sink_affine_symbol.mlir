// `control-flow-sink` moves an affine symbol into a region, where it is none.
// pipeline: builtin.module(func.func(control-flow-sink))
// expect: invalid-ir
// signature: control-flow-sink.invalid-operand-cannot-be-used-as-symbol
// trigger: pass=control-flow-sink invalid-ir computed-operand
// upstream: llvm/llvm-project#216542
// affects: 16 19 20 21 22
func.func @f(%arg0: i1, %arg1: i32) {
  %0 = arith.index_cast %arg1 : i32 to index
  scf.if %arg0 {
    affine.for %arg2 = -1 to affine_map<()[s0] -> (0)>()[%0] {
    }
  }
  return
}
