// The producer stays, and its reduction is also repeated in the consumer.
// pipeline: builtin.module(func.func(affine-loop-fusion))
// args: 10
// expect: wrong-result
// signature: affine-loop-fusion.write-added
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<6xf32>, %arg1: memref<1xi32>, %arg2: i32) {
  %cst = arith.constant 7.000000e+00 : f32
  affine.for %arg3 = 0 to 6 {
    affine.store %cst, %arg0[%arg3] : memref<6xf32>
    %0 = affine.load %arg1[0] : memref<1xi32>
    %1 = arith.addi %0, %arg2 : i32
    affine.store %1, %arg1[0] : memref<1xi32>
  }
  affine.for %arg3 = 2147483648 to 2147483654 {
    %0 = affine.load %arg0[%arg3 - 2147483648] : memref<6xf32>
  }
  return
}
