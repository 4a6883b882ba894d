// subject: effects
func.func @f(%arg0: memref<4xi32>, %arg1: memref<2xi32>, %arg2: index, %arg3: index, %arg4: memref<4x4xi32>, %arg5: i32) {
  %c0_i32 = arith.constant 0 : i32
  %c2_i32 = arith.constant 2 : i32
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %0 = arith.maxsi %arg3, %c0 : index
  %1 = arith.minsi %0, %c1 : index
  affine.for %arg6 = 0 to min affine_map<() -> (4, 1)>() {
    %2 = acc.copyin varPtr(%arg0 : memref<4xi32>) -> memref<4xi32> {structured = false}
    acc.enter_data dataOperands(%2 : memref<4xi32>)
    %3 = affine.load %arg1[symbol(%arg2)] : memref<2xi32>
    affine.store %3, %arg0[%arg6 + symbol(%1)] : memref<4xi32>
    %4 = acc.getdeviceptr varPtr(%arg0 : memref<4xi32>) async(%c2_i32 : i32) -> memref<4xi32> {dataClause = #acc<data_clause acc_update_host>, structured = false}
    acc.update async(%c2_i32 : i32) dataOperands(%4 : memref<4xi32>)
    acc.update_host accPtr(%4 : memref<4xi32>) async(%c2_i32 : i32) to varPtr(%arg0 : memref<4xi32>) {structured = false}
    affine.for %arg7 = max affine_map<() -> (1, 0)>() to 4 {
      acc.wait(%c2_i32 : i32) wait_devnum(%c0_i32 : i32)
      %5 = affine.load %arg0[%arg7] : memref<4xi32>
      affine.store %5, %arg0[%arg6 + symbol(%1)] : memref<4xi32>
      %6 = affine.apply affine_map<()[s0] -> (s0)>()[%1]
      %7 = affine.load %arg0[%arg7] : memref<4xi32>
      %8 = affine.load %arg0[%arg7 + symbol(%6) - 1] : memref<4xi32>
      %9 = arith.addi %7, %8 : i32
      %10 = arith.subi %9, %8 : i32
      affine.store %10, %arg4[%arg6 + 1, symbol(%arg2) + 1] : memref<4x4xi32>
      %11 = affine.load %arg1[0] : memref<2xi32>
      %12 = arith.remui %arg5, %arg5 : i32
      %13 = arith.andi %11, %12 : i32
      affine.store %13, %arg1[symbol(%arg3) - 1] : memref<2xi32>
      %14:3 = affine.delinearize_index %arg7 into (3, 2, 4) : index, index, index
      %15 = affine.linearize_index [%14#0, %14#1, %14#2] by (2, 4) : index
      %16 = arith.index_cast %15 : index to i32
      affine.store %16, %arg0[symbol(%6) + 2] : memref<4xi32>
      %17 = acc.getdeviceptr varPtr(%arg0 : memref<4xi32>) async(%c2_i32 : i32) -> memref<4xi32> {dataClause = #acc<data_clause acc_update_host>, structured = false}
      acc.update async(%c2_i32 : i32) dataOperands(%17 : memref<4xi32>)
      acc.update_host accPtr(%17 : memref<4xi32>) async(%c2_i32 : i32) to varPtr(%arg0 : memref<4xi32>) {structured = false}
    }
    acc.wait(%c2_i32 : i32)
  }
  return
}
