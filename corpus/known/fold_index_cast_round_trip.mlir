// A cast of an index to a narrower integer and back is folded to that index.
// pipeline: builtin.module(func.func(canonicalize))
// args: 4294967297
// expect: wrong-result
// signature: canonicalize.wrong-operand
// trigger: pass=folders,transform-interpreter wrong-code may-feed=arith.index_cast,arith.index_castui>arith.index_cast,arith.index_castui
// trigger: pass=folders,transform-interpreter wrong-code may-feed=arith.index_cast*>arith.extsi,arith.extui may-feed=arith.extsi,arith.extui>arith.index_cast*
// upstream: llvm/llvm-project#90296
// shown by: mlir-runner
// affects: 16 19 20 21 22
func.func @f(%arg0: index) -> index {
  %0 = arith.index_cast %arg0 : index to i32
  %1 = arith.index_cast %0 : i32 to index
  return %1 : index
}
