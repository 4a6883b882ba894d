// A table of sums over all rectangles from the corner.
func.func @summed_area_dynamic(%m: index, %n: index, %S: memref<?x?xi32>) {
  affine.for %i = 0 to %m {
    affine.for %j = 1 to %n {
      %a = affine.load %S[%i, %j - 1] : memref<?x?xi32>
      %b = affine.load %S[%i, %j] : memref<?x?xi32>
      %s = arith.addi %a, %b : i32
      affine.store %s, %S[%i, %j] : memref<?x?xi32>
    }
  }
  affine.for %i = 1 to %m {
    affine.for %j = 0 to %n {
      %a = affine.load %S[%i - 1, %j] : memref<?x?xi32>
      %b = affine.load %S[%i, %j] : memref<?x?xi32>
      %s = arith.addi %a, %b : i32
      affine.store %s, %S[%i, %j] : memref<?x?xi32>
    }
  }
  return
}

func.func @summed_area_static(%S: memref<3000x4001xi32>) {
  affine.for %i = 0 to 3000 {
    affine.for %j = 1 to 4001 {
      %a = affine.load %S[%i, %j - 1] : memref<3000x4001xi32>
      %b = affine.load %S[%i, %j] : memref<3000x4001xi32>
      %s = arith.addi %a, %b : i32
      affine.store %s, %S[%i, %j] : memref<3000x4001xi32>
    }
  }
  affine.for %i = 1 to 3000 {
    affine.for %j = 0 to 4001 {
      %a = affine.load %S[%i - 1, %j] : memref<3000x4001xi32>
      %b = affine.load %S[%i, %j] : memref<3000x4001xi32>
      %s = arith.addi %a, %b : i32
      affine.store %s, %S[%i, %j] : memref<3000x4001xi32>
    }
  }
  return
}
