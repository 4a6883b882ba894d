// subject: effects
func.func @f(%arg0: memref<7x4x4xi32>, %arg1: index) {
  %c2 = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  %memref, %asyncToken = gpu.alloc async () : memref<7x4x4xi32>
  %0 = gpu.memcpy async [%asyncToken] %memref, %arg0 : memref<7x4x4xi32>, memref<7x4x4xi32>
  %1 = gpu.wait async [%asyncToken, %0]
  gpu.memcpy [%1] %memref, %arg0 : memref<7x4x4xi32>, memref<7x4x4xi32>
  %2 = acc.copyin varPtr(%memref : memref<7x4x4xi32>) -> memref<7x4x4xi32> {structured = false}
  acc.enter_data dataOperands(%2 : memref<7x4x4xi32>)
  %3 = arith.index_cast %arg1 : index to i32
  %4 = affine.max affine_map<()[s0] -> (s0, 0)>()[%arg1]
  %5 = affine.min affine_map<()[s0] -> (s0, 3)>()[%4]
  %6 = arith.maxsi %arg1, %c0 : index
  %7 = arith.minsi %6, %c2 : index
  affine.store %3, %memref[0, symbol(%5), symbol(%5)] : memref<7x4x4xi32>
  %8 = acc.getdeviceptr varPtr(%memref : memref<7x4x4xi32>) async -> memref<7x4x4xi32> {dataClause = #acc<data_clause acc_update_host>, structured = false}
  acc.update async dataOperands(%8 : memref<7x4x4xi32>)
  acc.update_host accPtr(%8 : memref<7x4x4xi32>) async to varPtr(%memref : memref<7x4x4xi32>) {structured = false}
  acc.wait
  return
}
