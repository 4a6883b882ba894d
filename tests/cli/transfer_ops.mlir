// Each DMA, gpu and acc op, for the table in docs/effects.md.
func.func @f(%A: memref<4xi32>, %F: memref<4xi32, 1>, %T: memref<1xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %n = arith.constant 4 : index
  affine.dma_start %A[0], %F[0], %T[0], %n : memref<4xi32>, memref<4xi32, 1>, memref<1xi32>
  affine.dma_wait %T[0], %n : memref<1xi32>
  memref.dma_start %A[%c0], %F[%c0], %n, %T[%c0] : memref<4xi32>, memref<4xi32, 1>, memref<1xi32>
  memref.dma_wait %T[%c0], %n : memref<1xi32>
  %G, %t0 = gpu.alloc async () : memref<4xi32>
  %t1 = gpu.memset async [%t0] %G, %x : memref<4xi32>, i32
  %t2 = gpu.memcpy async [%t1] %A, %G : memref<4xi32>, memref<4xi32>
  %t3 = gpu.dealloc async [%t2] %G : memref<4xi32>
  gpu.wait [%t3]
  %t4 = gpu.memset async %A, %x : memref<4xi32>, i32
  %H = gpu.alloc [%t4] () : memref<4xi32>
  %t5 = gpu.memset async %A, %x : memref<4xi32>, i32
  gpu.memset [%t5] %H, %x : memref<4xi32>, i32
  %t6 = gpu.memset async %A, %x : memref<4xi32>, i32
  gpu.memcpy [%t6] %A, %H : memref<4xi32>, memref<4xi32>
  %t7 = gpu.memset async %A, %x : memref<4xi32>, i32
  gpu.dealloc [%t7] %H : memref<4xi32>
  %in = acc.copyin varPtr(%A : memref<4xi32>) -> memref<4xi32>
  acc.enter_data async(%x : i32) dataOperands(%in : memref<4xi32>)
  acc.wait(%x : i32)
  %up = acc.update_device varPtr(%A : memref<4xi32>) -> memref<4xi32>
  acc.update dataOperands(%up : memref<4xi32>)
  %down = acc.getdeviceptr varPtr(%A : memref<4xi32>) -> memref<4xi32> {dataClause = #acc<data_clause acc_update_host>}
  acc.update dataOperands(%down : memref<4xi32>)
  acc.update_host accPtr(%down : memref<4xi32>) to varPtr(%A : memref<4xi32>)
  %out = acc.getdeviceptr varPtr(%A : memref<4xi32>) -> memref<4xi32> {dataClause = #acc<data_clause acc_copyout>}
  acc.exit_data dataOperands(%out : memref<4xi32>)
  acc.copyout accPtr(%out : memref<4xi32>) to varPtr(%A : memref<4xi32>)
  return
}
