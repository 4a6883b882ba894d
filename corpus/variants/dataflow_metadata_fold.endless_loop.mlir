// `sccp` makes a constant of a loop's counter.
// pipeline: builtin.module(sccp)
// args: 1
// expect: wrong-result
// signature: sccp.never-ends
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<1xi32>, %arg1: index) {
  %c0 = arith.constant 0 : index
  cf.br ^bb1(%c0 : index)
^bb1(%0: index):  // 2 preds: ^bb0, ^bb2
  %1 = arith.cmpi slt, %0, %arg1 : index
  cf.cond_br %1, ^bb2(%0 : index), ^bb3
^bb2(%2: index):  // pred: ^bb1
  %base_buffer, %offset, %sizes, %strides = memref.extract_strided_metadata %arg0 : memref<1xi32> -> memref<i32>, index, index, index
  cf.br ^bb1(%sizes : index)
^bb3:  // pred: ^bb1
  return
}
