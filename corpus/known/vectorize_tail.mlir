// The vectoriser writes past the last iteration
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2}))
// args: 10
// expect: wrong-result
// signature: affine-super-vectorize.new-write
// trigger: pass=affine-super-vectorize wrong-code plain-loop+ragged-trips=virtual-vector-size+op=affine.store
// shown by: mlir-runner
// affects: 16 19 20 21 22
// upstream: llvm/llvm-project#218120
func.func @f(%arg0: memref<2xi32>, %arg1: i32) {
  affine.for %arg2 = 0 to 1 {
    affine.store %arg1, %arg0[%arg2] : memref<2xi32>
  }
  return
}
