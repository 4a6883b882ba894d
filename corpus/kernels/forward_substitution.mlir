// Solves L x = y for a lower triangular L.
func.func @forward_substitution_dynamic(%n: index, %L: memref<?x?xf32>, %x: memref<?xf32>,
    %y: memref<?xf32>) {
  affine.for %i = 0 to %n {
    %first = affine.load %y[%i] : memref<?xf32>
    %rest = affine.for %j = 0 to affine_map<(d0) -> (d0)>(%i) iter_args(%left = %first) -> f32 {
      %l = affine.load %L[%i, %j] : memref<?x?xf32>
      %known = affine.load %x[%j] : memref<?xf32>
      %p = arith.mulf %l, %known : f32
      %next = arith.subf %left, %p : f32
      affine.yield %next : f32
    }
    %pivot = affine.load %L[%i, %i] : memref<?x?xf32>
    %q = arith.divf %rest, %pivot : f32
    affine.store %q, %x[%i] : memref<?xf32>
  }
  return
}

func.func @forward_substitution_static(%L: memref<4000x4000xf32>, %x: memref<4000xf32>,
    %y: memref<4000xf32>) {
  affine.for %i = 0 to 4000 {
    %first = affine.load %y[%i] : memref<4000xf32>
    %rest = affine.for %j = 0 to affine_map<(d0) -> (d0)>(%i) iter_args(%left = %first) -> f32 {
      %l = affine.load %L[%i, %j] : memref<4000x4000xf32>
      %known = affine.load %x[%j] : memref<4000xf32>
      %p = arith.mulf %l, %known : f32
      %next = arith.subf %left, %p : f32
      affine.yield %next : f32
    }
    %pivot = affine.load %L[%i, %i] : memref<4000x4000xf32>
    %q = arith.divf %rest, %pivot : f32
    affine.store %q, %x[%i] : memref<4000xf32>
  }
  return
}
