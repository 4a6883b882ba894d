// The lower triangle of C += A transpose(A).
func.func @syrk_dynamic(%n: index, %m: index, %A: memref<?x?xf32>, %C: memref<?x?xf32>) {
  affine.for %i = 0 to %n {
    affine.for %j = 0 to affine_map<(d0) -> (d0 + 1)>(%i) {
      affine.for %k = 0 to %m {
        %a = affine.load %A[%i, %k] : memref<?x?xf32>
        %b = affine.load %A[%j, %k] : memref<?x?xf32>
        %c = affine.load %C[%i, %j] : memref<?x?xf32>
        %p = arith.mulf %a, %b : f32
        %s = arith.addf %c, %p : f32
        affine.store %s, %C[%i, %j] : memref<?x?xf32>
      }
    }
  }
  return
}

func.func @syrk_static(%A: memref<1200x1000xf32>, %C: memref<1200x1200xf32>) {
  affine.for %i = 0 to 1200 {
    affine.for %j = 0 to affine_map<(d0) -> (d0 + 1)>(%i) {
      affine.for %k = 0 to 1000 {
        %a = affine.load %A[%i, %k] : memref<1200x1000xf32>
        %b = affine.load %A[%j, %k] : memref<1200x1000xf32>
        %c = affine.load %C[%i, %j] : memref<1200x1200xf32>
        %p = arith.mulf %a, %b : f32
        %s = arith.addf %c, %p : f32
        affine.store %s, %C[%i, %j] : memref<1200x1200xf32>
      }
    }
  }
  return
}
