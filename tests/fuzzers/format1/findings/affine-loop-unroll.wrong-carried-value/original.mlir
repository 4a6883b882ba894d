// pipeline: builtin.module(func.func(affine-loop-unroll{unroll-factor=3 cleanup-unroll=true}))
func.func @f(%arg0: memref<25xi32>, %arg1: i32, %arg2: memref<6xi32>, %arg3: memref<7xi32>, %arg4: memref<6xi32>, %arg5: index, %arg6: memref<1xi32>, %arg7: memref<1x1xi32>, %arg8: memref<3x1xi32>) {
  affine.for %arg9 = 0 to 6 {
    %0 = affine.load %arg0[%arg9] : memref<25xi32>
    %1 = arith.subi %0, %arg1 : i32
    affine.store %1, %arg0[%arg9] : memref<25xi32>
  }
  %c0 = arith.constant 0 : index
  affine.for %arg9 = 0 to 6 {
    %0 = affine.load %arg0[%arg9] : memref<25xi32>
    affine.store %0, %arg2[%arg9] : memref<6xi32>
    %1 = affine.load %arg3[%arg9] : memref<7xi32>
    %2 = arith.addi %1, %arg1 : i32
    affine.store %2, %arg2[%arg9] : memref<6xi32>
  }
  affine.for %arg9 = 0 to 6 {
    %0 = affine.load %arg2[%arg9] : memref<6xi32>
    %1 = affine.load %arg2[%arg9] : memref<6xi32>
    %2 = arith.muli %0, %1 : i32
    affine.store %2, %arg4[%arg9] : memref<6xi32>
  }
  affine.for %arg9 = 0 to 1 {
    %0 = affine.load %arg2[%arg9] : memref<6xi32>
    %1 = affine.apply affine_map<(d0) -> (d0 * 3)>(%arg5)
    %2 = affine.apply affine_map<()[s0] -> (s0 + 4)>()[%1]
    %3 = affine.max affine_map<()[s0, s1, s2] -> (s0 + s1 + 1 + s2, s2, 5)>()[%2, %1, %arg5]
    %4 = arith.index_cast %3 : index to i32
    %5 = affine.load %arg2[%arg9] : memref<6xi32>
    %6 = arith.xori %4, %5 : i32
    %7 = arith.muli %0, %6 : i32
    affine.store %7, %arg6[%arg9] : memref<1xi32>
    %8 = affine.load %arg0[%arg9 + 1] : memref<25xi32>
    %9:2 = affine.for %arg10 = 0 to 6 iter_args(%arg11 = %8, %arg12 = %c0) -> (i32, index) {
      %11 = affine.load %arg0[%arg9 + %arg10] : memref<25xi32>
      affine.store %11, %arg3[-%arg10 + 5] : memref<7xi32>
      %12 = arith.addi %arg11, %0 : i32
      %13 = arith.index_cast %arg12 : index to i32
      affine.store %13, %arg2[%arg10] : memref<6xi32>
      affine.yield %12, %arg10 : i32, index
    }
    affine.store %9#0, %arg2[%arg9] : memref<6xi32>
    %10 = arith.index_cast %9#1 : index to i32
    affine.store %10, %arg0[%arg9 + 24] : memref<25xi32>
  }
  affine.for %arg9 = 0 to 1 {
    affine.for %arg10 = 0 to min affine_map<() -> (6, 1)>() {
      %0 = affine.load %arg3[-%arg10 + 4] : memref<7xi32>
      affine.store %0, %arg7[%arg9, %arg10] : memref<1x1xi32>
    }
  }
  affine.for %arg9 = 0 to 1 {
    affine.for %arg10 = 0 to min affine_map<() -> (6, 1)>() {
      %0 = affine.load %arg3[-%arg10 + 5] : memref<7xi32>
      %1 = arith.index_cast %arg10 : index to i32
      %2 = arith.ori %0, %1 : i32
      affine.store %2, %arg8[%arg9, %arg10] : memref<3x1xi32>
    }
  }
  return
}
