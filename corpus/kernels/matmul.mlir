// C += A B.
func.func @matmul_dynamic(%m: index, %n: index, %l: index, %A: memref<?x?xf32>,
    %B: memref<?x?xf32>, %C: memref<?x?xf32>) {
  affine.for %i = 0 to %m {
    affine.for %j = 0 to %n {
      affine.for %k = 0 to %l {
        %a = affine.load %A[%i, %k] : memref<?x?xf32>
        %b = affine.load %B[%k, %j] : memref<?x?xf32>
        %c = affine.load %C[%i, %j] : memref<?x?xf32>
        %p = arith.mulf %a, %b : f32
        %s = arith.addf %c, %p : f32
        affine.store %s, %C[%i, %j] : memref<?x?xf32>
      }
    }
  }
  return
}

func.func @matmul_static(%A: memref<2048x1025xf32>, %B: memref<1025x3000xf32>,
    %C: memref<2048x3000xf32>) {
  affine.for %i = 0 to 2048 {
    affine.for %j = 0 to 3000 {
      affine.for %k = 0 to 1025 {
        %a = affine.load %A[%i, %k] : memref<2048x1025xf32>
        %b = affine.load %B[%k, %j] : memref<1025x3000xf32>
        %c = affine.load %C[%i, %j] : memref<2048x3000xf32>
        %p = arith.mulf %a, %b : f32
        %s = arith.addf %c, %p : f32
        affine.store %s, %C[%i, %j] : memref<2048x3000xf32>
      }
    }
  }
  return
}
