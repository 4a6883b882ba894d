// y += transpose(A) (A x).
func.func @normal_equations_dynamic(%m: index, %n: index, %A: memref<?x?xf32>, %x: memref<?xf32>,
    %y: memref<?xf32>) {
  %zero = arith.constant 0.0 : f32
  %t = memref.alloc(%m) : memref<?xf32>
  affine.for %i = 0 to %m {
    affine.store %zero, %t[%i] : memref<?xf32>
  }
  affine.for %i = 0 to %m {
    affine.for %j = 0 to %n {
      %a = affine.load %A[%i, %j] : memref<?x?xf32>
      %b = affine.load %x[%j] : memref<?xf32>
      %c = affine.load %t[%i] : memref<?xf32>
      %p = arith.mulf %a, %b : f32
      %s = arith.addf %c, %p : f32
      affine.store %s, %t[%i] : memref<?xf32>
    }
  }
  affine.for %i = 0 to %m {
    affine.for %j = 0 to %n {
      %a = affine.load %A[%i, %j] : memref<?x?xf32>
      %b = affine.load %t[%i] : memref<?xf32>
      %c = affine.load %y[%j] : memref<?xf32>
      %p = arith.mulf %a, %b : f32
      %s = arith.addf %c, %p : f32
      affine.store %s, %y[%j] : memref<?xf32>
    }
  }
  memref.dealloc %t : memref<?xf32>
  return
}

func.func @normal_equations_static(%A: memref<1900x2101xf32>, %x: memref<2101xf32>,
    %y: memref<2101xf32>) {
  %zero = arith.constant 0.0 : f32
  %t = memref.alloc() : memref<1900xf32>
  affine.for %i = 0 to 1900 {
    affine.store %zero, %t[%i] : memref<1900xf32>
  }
  affine.for %i = 0 to 1900 {
    affine.for %j = 0 to 2101 {
      %a = affine.load %A[%i, %j] : memref<1900x2101xf32>
      %b = affine.load %x[%j] : memref<2101xf32>
      %c = affine.load %t[%i] : memref<1900xf32>
      %p = arith.mulf %a, %b : f32
      %s = arith.addf %c, %p : f32
      affine.store %s, %t[%i] : memref<1900xf32>
    }
  }
  affine.for %i = 0 to 1900 {
    affine.for %j = 0 to 2101 {
      %a = affine.load %A[%i, %j] : memref<1900x2101xf32>
      %b = affine.load %t[%i] : memref<1900xf32>
      %c = affine.load %y[%j] : memref<2101xf32>
      %p = arith.mulf %a, %b : f32
      %s = arith.addf %c, %p : f32
      affine.store %s, %y[%j] : memref<2101xf32>
    }
  }
  memref.dealloc %t : memref<1900xf32>
  return
}
