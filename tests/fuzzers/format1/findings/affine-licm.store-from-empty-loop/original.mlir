// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
func.func @f(%arg0: index, %arg1: memref<23xi32>, %arg2: memref<15xi32>, %arg3: memref<9x10xi32>) {
  %c-5 = arith.constant -5 : index
  %c-11 = arith.constant -11 : index
  %c21 = arith.constant 21 : index
  %c2 = arith.constant 2 : index
  %c16 = arith.constant 16 : index
  %c8 = arith.constant 8 : index
  %c-1 = arith.constant -1 : index
  %0 = arith.maxsi %arg0, %c-1 : index
  %1 = arith.minsi %0, %c8 : index
  affine.for %arg4 = -1 to %1 {
    %2 = affine.min affine_map<(d0) -> (d0 - 1, 1)>(%arg4)
    %3 = arith.addi %2, %c16 : index
    %4 = memref.load %arg1[%3] : memref<23xi32>
    %5 = affine.load %arg1[%arg4 + 15] : memref<23xi32>
    %6 = arith.addi %3, %c2 : index
    %7 = memref.load %arg1[%6] : memref<23xi32>
    %8 = arith.addi %5, %7 : i32
    %9 = arith.addi %4, %8 : i32
    affine.store %9, %arg2[0] : memref<15xi32>
    %10 = arith.addi %2, %c21 : index
    %11 = memref.load %arg1[%10] : memref<23xi32>
    %12 = arith.addi %10, %c-11 : index
    memref.store %11, %arg2[%12] : memref<15xi32>
    %13 = arith.addi %3, %c-5 : index
    %14 = memref.load %arg2[%13] : memref<15xi32>
    affine.store %14, %arg3[1, 0] : memref<9x10xi32>
  }
  affine.for %arg4 = 0 to 0 step 3 {
    %2 = affine.load %arg1[0] : memref<23xi32>
    affine.store %2, %arg2[12] : memref<15xi32>
  }
  return
}
