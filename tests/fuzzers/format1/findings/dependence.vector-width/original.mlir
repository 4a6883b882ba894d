// subject: dependence
func.func @f(%arg0: index, %arg1: memref<13x15xi32>, %arg2: i32, %arg3: memref<15x13xi32>, %arg4: memref<9x20xi32>, %arg5: memref<15x13xi32>, %arg6: index) {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c7 = arith.constant 7 : index
  %c-1 = arith.constant -1 : index
  %0 = arith.maxsi %arg0, %c-1 : index
  %1 = arith.minsi %0, %c7 : index
  %2 = affine.max affine_map<(d0) -> (d0, 3)>(%arg0)
  %3 = affine.min affine_map<()[s0] -> (s0, 6)>()[%2]
  %4 = arith.maxsi %arg6, %c0 : index
  %5 = arith.minsi %4, %c1 : index
  affine.for %arg7 = 0 to 3 step 2 {
    affine.for %arg8 = -2 to %1 {
      affine.for %arg9 = %3 to 7 {
        %6 = affine.load %arg1[%arg8 + 4, %arg9] : memref<13x15xi32>
        %7 = vector.broadcast %6 : i32 to vector<3xi32>
        %8 = vector.broadcast %arg2 : i32 to vector<3xi32>
        %9 = arith.maxsi %7, %8 : vector<3xi32>
        %10 = affine.apply affine_map<(d0) -> (d0 + 4)>(%arg8)
        %11 = vector.load %arg1[%10, %arg9] : memref<13x15xi32>, vector<3xi32>
        %12 = affine.vector_load %arg3[symbol(%3) + 8, symbol(%1) + 2] : memref<15x13xi32>, vector<3xi32>
        %13 = arith.ori %11, %12 : vector<3xi32>
        %14 = arith.ori %9, %13 : vector<3xi32>
        affine.vector_store %14, %arg1[%arg8 + 3, %arg9 - 1] : memref<13x15xi32>, vector<3xi32>
        %15 = affine.apply affine_map<(d0) -> (d0 - 3)>(%arg9)
        %16:3 = affine.delinearize_index %15 into (1, %c2, 3) : index, index, index
        %17 = arith.index_cast %16#2 : index to i32
        %18 = arith.index_cast %16#1 : index to i32
        %19 = arith.addi %17, %18 : i32
        %20 = arith.index_cast %16#0 : index to i32
        %21 = arith.xori %19, %20 : i32
        memref.store %21, %arg4[%16#0, %16#0] : memref<9x20xi32>
        %22 = affine.load %arg5[%15 * 3, %10] : memref<15x13xi32>
        %23 = vector.broadcast %22 : i32 to vector<2xi32>
        %24 = affine.load %arg1[-%arg8 + symbol(%5) * 3 + 7, %arg9] : memref<13x15xi32>
        %25 = vector.broadcast %24 : i32 to vector<2xi32>
        %26 = arith.andi %23, %25 : vector<2xi32>
        %27 = affine.load %arg3[-%arg8 + 7, %arg9 * 2 + symbol(%5) - 5] : memref<15x13xi32>
        %28 = vector.broadcast %27 : i32 to vector<2xi32>
        %29 = arith.xori %26, %28 : vector<2xi32>
        affine.vector_store %29, %arg1[-%arg8 + symbol(%5) * 3 + 7, %arg9 - 1] : memref<13x15xi32>, vector<2xi32>
      }
    }
  }
  return
}
