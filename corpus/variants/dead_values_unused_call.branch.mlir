// The callee writes, and the branch stays for that write alone.
// pipeline: builtin.module(remove-dead-values)
// expect: crash
// affects: 22
func.func @f(%arg0: index, %arg1: memref<1x2x2xf32>, %arg2: f32) {
  call @callee0(%arg0, %arg1, %arg2) : (index, memref<1x2x2xf32>, f32) -> ()
  return
}
func.func private @callee0(%arg0: index, %arg1: memref<1x2x2xf32>, %arg2: f32) {
  %cst = arith.constant 7.000000e+00 : f32
  %c0 = arith.constant 0 : index
  %0 = affine.if affine_set<()[s0] : (-s0 >= 0)>()[%arg0] -> f32 {
    affine.yield %arg2 : f32
  } else {
    memref.store %cst, %arg1[%c0, %arg0, %arg0] : memref<1x2x2xf32>
    affine.yield %arg2 : f32
  }
  return
}
