// `arith.xori` of a tensor with itself is folded to a constant of dynamic shape.
// pipeline: builtin.module(func.func(canonicalize))
// expect: invalid-ir
// signature: canonicalize.invalid-elements-literal-type-must-have-static-shape
// trigger: pass=folders,transform-interpreter invalid-ir|crash repeated-operand=arith.* dynamic-shape=arith.*
// trigger: pass=folders,transform-interpreter invalid-ir|crash dynamic-shape=arith.xori,arith.subi,arith.cmpi
// upstream: llvm/llvm-project#212072
// affects: 22
func.func @f(%arg0: tensor<?xi32>) -> tensor<?xi32> {
  %0 = arith.xori %arg0, %arg0 : tensor<?xi32>
  return %0 : tensor<?xi32>
}
