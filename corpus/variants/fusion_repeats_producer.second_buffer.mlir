// The producer stays, for another buffer that it updates.
// pipeline: builtin.module(func.func(affine-loop-fusion))
// args: 10
// expect: wrong-result
// signature: affine-loop-fusion.write-added
// affects: 16 19 20 21 22
func.func @f(%arg0: i32, %arg1: memref<4xi32>, %arg2: memref<4xi32>) {
  affine.for %arg3 = -2147483648 to -2147483644 {
    %0 = affine.load %arg1[0] : memref<4xi32>
    %1 = arith.subi %arg0, %0 : i32
    affine.store %arg0, %arg2[%arg3 + 2147483648] : memref<4xi32>
    affine.store %1, %arg1[%arg3 + 2147483648] : memref<4xi32>
  }
  affine.for %arg3 = 0 to 4 {
    %0 = affine.load %arg2[%arg3] : memref<4xi32>
  }
  return
}
