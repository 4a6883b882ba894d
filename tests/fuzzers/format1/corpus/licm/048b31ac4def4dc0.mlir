// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
func.func @f(%arg0: memref<8xi32>, %arg1: memref<16xi32>, %arg2: memref<8xi32>, %arg3: memref<11xi32>, %arg4: i32) {
  %c10 = arith.constant 10 : index
  %c0_i32 = arith.constant 0 : i32
  %c7 = arith.constant 7 : index
  %c4 = arith.constant 4 : index
  affine.for %arg5 = 0 to 8 {
    %0 = affine.load %arg0[4] : memref<8xi32>
    %1 = affine.load %arg1[%arg5 * 2] : memref<16xi32>
    %2 = arith.addi %0, %1 : i32
    affine.for %arg6 = 0 to 8 step 4 {
      %6 = affine.load %arg0[0] : memref<8xi32>
      %7 = memref.load %arg3[%c10] : memref<11xi32>
      %8 = arith.subi %7, %6 : i32
      affine.store %8, %arg0[0] : memref<8xi32>
      affine.for %arg7 = 0 to 8 {
        %9 = affine.load %arg2[4] : memref<8xi32>
        %10 = affine.load %arg1[%arg7 * 2] : memref<16xi32>
        %11 = arith.addi %9, %10 : i32
        memref.store %11, %arg2[%c4] : memref<8xi32>
        affine.store %arg4, %arg0[-%arg7 + 7] : memref<8xi32>
        %12 = affine.load %arg0[%arg6] : memref<8xi32>
        %13 = affine.load %arg0[(%arg7 - 3) floordiv 2 + 4] : memref<8xi32>
        %14 = arith.minsi %12, %13 : i32
        affine.store %14, %arg0[%arg6] : memref<8xi32>
      }
    }
    memref.store %2, %arg0[%c4] : memref<8xi32>
    %3 = memref.load %arg2[%c7] : memref<8xi32>
    %4 = affine.load %arg0[%arg5] : memref<8xi32>
    %5 = arith.xori %3, %4 : i32
    affine.store %5, %arg2[7] : memref<8xi32>
    memref.store %c0_i32, %arg1[%arg5] : memref<16xi32>
  }
  return
}
