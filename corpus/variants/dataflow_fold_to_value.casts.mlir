// A cast and its inverse, in a loop of blocks.
// pipeline: builtin.module(sccp)
// args: 10
// expect: wrong-result
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<1xi32>, %arg1: i8) {
  %c1_i8 = arith.constant 1 : i8
  %c0 = arith.constant 0 : index
  cf.br ^bb1(%c1_i8 : i8)
^bb1(%0: i8):  // 2 preds: ^bb0, ^bb2
  %1 = arith.cmpi slt, %0, %arg1 : i8
  cf.cond_br %1, ^bb2(%0 : i8), ^bb3
^bb2(%2: i8):  // pred: ^bb1
  %3 = arith.extui %2 : i8 to i32
  %4 = arith.extui %3 : i32 to i64
  %5 = arith.trunci %4 : i64 to i32
  memref.store %5, %arg0[%c0] : memref<1xi32>
  %6 = arith.addi %2, %2 : i8
  cf.br ^bb1(%6 : i8)
^bb3:  // pred: ^bb1
  return
}
