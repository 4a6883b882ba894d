func.func @f(%arg0: index, %arg1: memref<?xi32>) {
  %0 = affine.load %arg1[0] : memref<?xi32>
  affine.for %arg2 = 0 to %arg0 {
  }
  return
}
