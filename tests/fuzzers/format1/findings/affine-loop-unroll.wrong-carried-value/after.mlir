func.func @f(%arg0: memref<1xi32>, %arg1: i32) {
  %c0 = arith.constant 0 : index
  %c0_0 = arith.constant 0 : index
  %0 = arith.addi %arg1, %arg1 : i32
  %1 = affine.apply affine_map<(d0) -> (d0 + 1)>(%c0)
  %2 = arith.addi %arg1, %arg1 : i32
  %3 = arith.index_cast %c0 : index to i32
  affine.store %3, %arg0[0] : memref<1xi32>
  return
}
