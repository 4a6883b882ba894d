// C[q] += A[q] B[q].
func.func @batch_matmul_dynamic(%z: index, %n: index, %A: memref<?x?x?xf32>, %B: memref<?x?x?xf32>,
    %C: memref<?x?x?xf32>) {
  affine.for %q = 0 to %z {
    affine.for %i = 0 to %n {
      affine.for %j = 0 to %n {
        affine.for %k = 0 to %n {
          %a = affine.load %A[%q, %i, %k] : memref<?x?x?xf32>
          %b = affine.load %B[%q, %k, %j] : memref<?x?x?xf32>
          %c = affine.load %C[%q, %i, %j] : memref<?x?x?xf32>
          %p = arith.mulf %a, %b : f32
          %s = arith.addf %c, %p : f32
          affine.store %s, %C[%q, %i, %j] : memref<?x?x?xf32>
        }
      }
    }
  }
  return
}

func.func @batch_matmul_static(%A: memref<64x500x500xf32>, %B: memref<64x500x500xf32>,
    %C: memref<64x500x500xf32>) {
  affine.for %q = 0 to 64 {
    affine.for %i = 0 to 500 {
      affine.for %j = 0 to 500 {
        affine.for %k = 0 to 500 {
          %a = affine.load %A[%q, %i, %k] : memref<64x500x500xf32>
          %b = affine.load %B[%q, %k, %j] : memref<64x500x500xf32>
          %c = affine.load %C[%q, %i, %j] : memref<64x500x500xf32>
          %p = arith.mulf %a, %b : f32
          %s = arith.addf %c, %p : f32
          affine.store %s, %C[%q, %i, %j] : memref<64x500x500xf32>
        }
      }
    }
  }
  return
}
