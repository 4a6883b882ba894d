// Solves U x = x in place for an upper triangular U, column by column.
func.func @back_substitution_dynamic(%n: index, %U: memref<?x?xf32>, %x: memref<?xf32>) {
  affine.for %c = 0 to %n {
    %pivot = affine.load %U[symbol(%n) - 1 - %c, symbol(%n) - 1 - %c] : memref<?x?xf32>
    %old = affine.load %x[symbol(%n) - 1 - %c] : memref<?xf32>
    %known = arith.divf %old, %pivot : f32
    affine.store %known, %x[symbol(%n) - 1 - %c] : memref<?xf32>
    affine.for %r = affine_map<(d0) -> (d0 + 1)>(%c) to %n {
      %u = affine.load %U[symbol(%n) - 1 - %r, symbol(%n) - 1 - %c] : memref<?x?xf32>
      %p = arith.mulf %u, %known : f32
      %left = affine.load %x[symbol(%n) - 1 - %r] : memref<?xf32>
      %next = arith.subf %left, %p : f32
      affine.store %next, %x[symbol(%n) - 1 - %r] : memref<?xf32>
    }
  }
  return
}

func.func @back_substitution_static(%U: memref<3001x3001xf32>, %x: memref<3001xf32>) {
  affine.for %c = 0 to 3001 {
    %pivot = affine.load %U[3001 - 1 - %c, 3001 - 1 - %c] : memref<3001x3001xf32>
    %old = affine.load %x[3001 - 1 - %c] : memref<3001xf32>
    %known = arith.divf %old, %pivot : f32
    affine.store %known, %x[3001 - 1 - %c] : memref<3001xf32>
    affine.for %r = affine_map<(d0) -> (d0 + 1)>(%c) to 3001 {
      %u = affine.load %U[3001 - 1 - %r, 3001 - 1 - %c] : memref<3001x3001xf32>
      %p = arith.mulf %u, %known : f32
      %left = affine.load %x[3001 - 1 - %r] : memref<3001xf32>
      %next = arith.subf %left, %p : f32
      affine.store %next, %x[3001 - 1 - %r] : memref<3001xf32>
    }
  }
  return
}
