// A stencil in place, with a dependence on each loop.
// subject: dependence
// expect: ok
func.func @f(%A: memref<8x8xi32>) {
  affine.for %i = 1 to 7 {
    affine.for %j = 1 to 7 {
      %north = affine.load %A[%i - 1, %j] : memref<8x8xi32>
      %west = affine.load %A[%i, %j - 1] : memref<8x8xi32>
      %sum = arith.addi %north, %west : i32
      affine.store %sum, %A[%i, %j] : memref<8x8xi32>
    }
  }
  return
}
