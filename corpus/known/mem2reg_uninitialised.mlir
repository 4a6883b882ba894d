// `mem2reg` makes poison of an uninitialised cell, whose masked bits had a value.
// pipeline: builtin.module(func.func(mem2reg))
// args: 0
// expect: wrong-result
// signature: mem2reg.load-replaced
// trigger: pass=mem2reg wrong-code ran-uninitialised-read op=arith.andi,arith.ori,arith.sh*,arith.muli,arith.ext*,arith.index_castui,arith.max*,arith.min*,arith.rem*
// trigger: pass=mem2reg wrong-code ran-uninitialised-read op=memref.atomic_rmw
// caveat: MLIR chose poison on purpose, in llvm/llvm-project#168066. LLVM gives `undef`.
// affects: 22
func.func @f(%arg0: index, %arg1: memref<1xi32>) {
  %c-2_i32 = arith.constant -2 : i32
  %alloca = memref.alloca() : memref<1xi32>
  %0 = memref.load %alloca[%arg0] : memref<1xi32>
  %1 = arith.andi %c-2_i32, %0 : i32
  memref.store %1, %arg1[%arg0] : memref<1xi32>
  return
}
