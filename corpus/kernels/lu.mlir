// LU decomposition in place, without pivoting.
func.func @lu_dynamic(%n: index, %A: memref<?x?xf32>) {
  affine.for %k = 0 to %n {
    affine.for %i = affine_map<(d0) -> (d0 + 1)>(%k) to %n {
      %pivot = affine.load %A[%k, %k] : memref<?x?xf32>
      %old = affine.load %A[%i, %k] : memref<?x?xf32>
      %factor = arith.divf %old, %pivot : f32
      affine.store %factor, %A[%i, %k] : memref<?x?xf32>
      affine.for %j = affine_map<(d0) -> (d0 + 1)>(%k) to %n {
        %u = affine.load %A[%k, %j] : memref<?x?xf32>
        %p = arith.mulf %factor, %u : f32
        %a = affine.load %A[%i, %j] : memref<?x?xf32>
        %next = arith.subf %a, %p : f32
        affine.store %next, %A[%i, %j] : memref<?x?xf32>
      }
    }
  }
  return
}

func.func @lu_static(%A: memref<2000x2000xf32>) {
  affine.for %k = 0 to 2000 {
    affine.for %i = affine_map<(d0) -> (d0 + 1)>(%k) to 2000 {
      %pivot = affine.load %A[%k, %k] : memref<2000x2000xf32>
      %old = affine.load %A[%i, %k] : memref<2000x2000xf32>
      %factor = arith.divf %old, %pivot : f32
      affine.store %factor, %A[%i, %k] : memref<2000x2000xf32>
      affine.for %j = affine_map<(d0) -> (d0 + 1)>(%k) to 2000 {
        %u = affine.load %A[%k, %j] : memref<2000x2000xf32>
        %p = arith.mulf %factor, %u : f32
        %a = affine.load %A[%i, %j] : memref<2000x2000xf32>
        %next = arith.subf %a, %p : f32
        affine.store %next, %A[%i, %j] : memref<2000x2000xf32>
      }
    }
  }
  return
}
