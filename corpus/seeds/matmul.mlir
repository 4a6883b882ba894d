// A matrix product whose sizes leave a remainder in every tile.
// pipeline: builtin.module(func.func(affine-loop-tile{tile-size=2}))
// expect: ok
func.func @f(%A: memref<5x3xi32>, %B: memref<3x7xi32>, %C: memref<5x7xi32>) {
  affine.for %i = 0 to 5 {
    affine.for %j = 0 to 7 {
      affine.for %k = 0 to 3 {
        %a = affine.load %A[%i, %k] : memref<5x3xi32>
        %b = affine.load %B[%k, %j] : memref<3x7xi32>
        %c = affine.load %C[%i, %j] : memref<5x7xi32>
        %p = arith.muli %a, %b : i32
        %s = arith.addi %c, %p : i32
        affine.store %s, %C[%i, %j] : memref<5x7xi32>
      }
    }
  }
  return
}
