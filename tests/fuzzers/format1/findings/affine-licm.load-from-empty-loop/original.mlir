// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
func.func @f(%arg0: index, %arg1: index, %arg2: memref<?xi32>, %arg3: memref<9xi32>, %arg4: memref<?xi32>, %arg5: i32) {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %dim = memref.dim %arg2, %c0 : memref<?xi32>
  %0 = affine.max affine_map<()[s0] -> (s0, 0)>()[%dim]
  %1 = affine.min affine_map<()[s0] -> (s0, 2)>()[%0]
  affine.for %arg6 = max affine_map<()[s0] -> (0, s0 - 3)>()[%arg1] to min affine_map<()[s0, s1] -> (5, s0 - 1, 1, -s0 + s1 + 5)>()[%arg0, %arg1] {
    %2 = affine.load %arg2[4] : memref<?xi32>
    %3 = affine.load %arg2[%arg6 - symbol(%1) + 2] : memref<?xi32>
    %4 = arith.subi %2, %3 : i32
    %5 = affine.load %arg3[symbol(%1) * -2 + 8] : memref<9xi32>
    %6 = arith.andi %4, %5 : i32
    affine.store %6, %arg4[symbol(%1)] : memref<?xi32>
    %7 = affine.load %arg2[%arg6 * 2 + 2] : memref<?xi32>
    %8 = arith.index_cast %arg6 : index to i32
    %9 = arith.xori %7, %8 : i32
    %10 = arith.subi %8, %arg5 : i32
    %11 = arith.andi %9, %10 : i32
    affine.store %11, %arg4[symbol(%1) + 2] : memref<?xi32>
  }
  affine.for %arg6 = 0 to min affine_map<()[s0] -> (5, s0)>()[%arg1] {
    %2 = affine.load %arg4[symbol(%1) * 2] : memref<?xi32>
    %3 = affine.load %arg4[symbol(%1)] : memref<?xi32>
    %4 = arith.addi %2, %3 : i32
    %5 = affine.load %arg3[symbol(%1)] : memref<9xi32>
    %6 = arith.addi %4, %5 : i32
    affine.store %6, %arg3[symbol(%1) + symbol(%c1)] : memref<9xi32>
  }
  return
}
