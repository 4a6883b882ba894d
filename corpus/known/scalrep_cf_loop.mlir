// affine-scalrep reuses a load inside a cycle of cf blocks that stores to its cell.
// pipeline: builtin.module(func.func(affine-scalrep))
// args: 34 -2
// expect: wrong-result
// signature: affine-scalrep.load-replaced-through-alias
// affects: 19 22
func.func @f(%arg0: memref<3xi32>, %arg1: i32, %arg2: index) {
  %c1 = arith.constant 1 : index
  %0 = affine.load %arg0[1] : memref<3xi32>
  cf.br ^bb1(%arg2, %arg1 : index, i32)
^bb1(%1: index, %2: i32):  // 2 preds: ^bb0, ^bb2
  %3 = arith.cmpi slt, %1, %c1 : index
  cf.cond_br %3, ^bb2(%1, %2 : index, i32), ^bb3(%2 : i32)
^bb2(%4: index, %5: i32):  // pred: ^bb1
  %expand_shape = memref.expand_shape %arg0 [[0, 1]] output_shape [3, 1] : memref<3xi32> into memref<3x1xi32>
  %6 = affine.load %arg0[1] : memref<3xi32>
  %7 = arith.subi %6, %5 : i32
  affine.store %7, %expand_shape[1, 0] : memref<3x1xi32>
  %8 = arith.addi %4, %c1 : index
  cf.br ^bb1(%8, %5 : index, i32)
^bb3(%9: i32):  // pred: ^bb1
  return
}
