// Constant propagation does not revisit an op that folds to a value other than its operands, and so
// keeps that value's first constant.
// pipeline: builtin.module(sccp)
// args: 10
// expect: wrong-result
// signature: sccp.wrong-value
// trigger: pass=sccp,remove-dead-values wrong-code carries-value|op=cf.*,func.call,scf.while,scf.if may-feed=arith.subi>arith.addi|may-feed=arith.addi>arith.subi|may-feed=arith.xori>arith.xori|may-feed=arith.negf>arith.negf|may-feed=arith.bitcast>arith.bitcast|may-feed=arith.ext*>arith.trunc*|may-feed=arith.muli>arith.divsi,arith.divui|may-feed=vector.broadcast,vector.insert,vector.from_elements>vector.extract|may-feed=tensor.from_elements>tensor.extract|may-feed=memref.alloc,memref.alloca,memref.subview>memref.dim
// upstream: llvm/llvm-project#137509
// shown by: mlir-runner
// affects: 19 20 21 22
func.func @f(%arg0: memref<i32>, %arg1: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c1_i32 = arith.constant 1 : i32
  %0 = scf.for %arg2 = %c0 to %c2 step %c1 iter_args(%arg3 = %c1_i32) -> (i32) {
    %1 = arith.subi %arg3, %arg1 : i32
    %2 = arith.addi %1, %arg1 : i32
    memref.store %2, %arg0[] : memref<i32>
    %3 = arith.addi %arg3, %arg3 : i32
    scf.yield %3 : i32
  }
  return
}
