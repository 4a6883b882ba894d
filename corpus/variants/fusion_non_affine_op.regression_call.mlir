// The producer moves past a call that writes to its buffer.
// pipeline: builtin.module(func.func(affine-loop-fusion))
// expect: wrong-result
// affects: 22
func.func @f(%arg0: memref<2x2xi32>, %arg1: memref<2x2xi32>) {
  %c0_i32 = arith.constant 0 : i32
  affine.for %arg2 = 0 to 2 {
    affine.store %c0_i32, %arg1[0, 0] : memref<2x2xi32>
    affine.store %c0_i32, %arg0[%arg2, 0] : memref<2x2xi32>
  }
  affine.for %arg2 = 0 to 1 {
    func.call @callee0(%arg0, %arg1) : (memref<2x2xi32>, memref<2x2xi32>) -> ()
  }
  affine.for %arg2 = 0 to 1 {
    %0 = affine.load %arg0[0, 0] : memref<2x2xi32>
  }
  return
}
func.func private @callee0(%arg0: memref<2x2xi32>, %arg1: memref<2x2xi32>) {
  %0 = affine.load %arg0[0, 1] : memref<2x2xi32>
  affine.store %0, %arg1[0, 0] : memref<2x2xi32>
  return
}
