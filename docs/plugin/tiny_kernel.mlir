func.func @distances(%A: memref<8x8xi32>, %B: memref<8x8xi32>, %scale: i32) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %a = affine.load %A[%i, %j] : memref<8x8xi32>
      %scaled = arith.muli %a, %scale : i32
      %size = tiny.abs %scaled
      affine.store %size, %B[%i, %j] : memref<8x8xi32>
    }
  }
  return
}

func.func @clear(%A: memref<8xi32>, %zero: i32) {
  affine.for %i = 0 to 8 {
    affine.store %zero, %A[%i] : memref<8xi32>
  }
  return
}
