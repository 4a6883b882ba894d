// D += (A B) C, through a temporary.
func.func @two_matmuls_dynamic(%n: index, %A: memref<?x?xf32>, %B: memref<?x?xf32>,
    %C: memref<?x?xf32>, %D: memref<?x?xf32>) {
  %zero = arith.constant 0.0 : f32
  %T = memref.alloc(%n, %n) : memref<?x?xf32>
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      affine.store %zero, %T[%i, %j] : memref<?x?xf32>
      affine.for %k = 0 to %n {
        %a = affine.load %A[%i, %k] : memref<?x?xf32>
        %b = affine.load %B[%k, %j] : memref<?x?xf32>
        %c = affine.load %T[%i, %j] : memref<?x?xf32>
        %p = arith.mulf %a, %b : f32
        %s = arith.addf %c, %p : f32
        affine.store %s, %T[%i, %j] : memref<?x?xf32>
      }
    }
  }
  affine.for %i = 0 to %n {
    affine.for %j = 0 to %n {
      affine.for %k = 0 to %n {
        %a = affine.load %T[%i, %k] : memref<?x?xf32>
        %b = affine.load %C[%k, %j] : memref<?x?xf32>
        %c = affine.load %D[%i, %j] : memref<?x?xf32>
        %p = arith.mulf %a, %b : f32
        %s = arith.addf %c, %p : f32
        affine.store %s, %D[%i, %j] : memref<?x?xf32>
      }
    }
  }
  memref.dealloc %T : memref<?x?xf32>
  return
}

func.func @two_matmuls_static(%A: memref<1024x1024xf32>, %B: memref<1024x1024xf32>,
    %C: memref<1024x1024xf32>, %D: memref<1024x1024xf32>) {
  %zero = arith.constant 0.0 : f32
  %T = memref.alloc() : memref<1024x1024xf32>
  affine.for %i = 0 to 1024 {
    affine.for %j = 0 to 1024 {
      affine.store %zero, %T[%i, %j] : memref<1024x1024xf32>
      affine.for %k = 0 to 1024 {
        %a = affine.load %A[%i, %k] : memref<1024x1024xf32>
        %b = affine.load %B[%k, %j] : memref<1024x1024xf32>
        %c = affine.load %T[%i, %j] : memref<1024x1024xf32>
        %p = arith.mulf %a, %b : f32
        %s = arith.addf %c, %p : f32
        affine.store %s, %T[%i, %j] : memref<1024x1024xf32>
      }
    }
  }
  affine.for %i = 0 to 1024 {
    affine.for %j = 0 to 1024 {
      affine.for %k = 0 to 1024 {
        %a = affine.load %T[%i, %k] : memref<1024x1024xf32>
        %b = affine.load %C[%k, %j] : memref<1024x1024xf32>
        %c = affine.load %D[%i, %j] : memref<1024x1024xf32>
        %p = arith.mulf %a, %b : f32
        %s = arith.addf %c, %p : f32
        affine.store %s, %D[%i, %j] : memref<1024x1024xf32>
      }
    }
  }
  memref.dealloc %T : memref<1024x1024xf32>
  return
}
