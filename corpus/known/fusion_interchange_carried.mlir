// Fusion interchanges a loop that carries values with the loop around it.
// pipeline: builtin.module(func.func(affine-loop-fusion))
// expect: invalid-ir
// signature: affine-loop-fusion.invalid-operand-does-not-dominate-this-use
// trigger: pass=affine-loop-fusion invalid-ir sibling-nests perfect-nest+inner-loop-carries !inner-bound-varies
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<1xf32>, %arg1: i32) {
  %cst = arith.constant 1.000000e+00 : f32
  affine.for %arg2 = 0 to 2 {
    %0 = affine.for %arg3 = 0 to 1 iter_args(%arg4 = %cst) -> (f32) {
      %1 = arith.bitcast %arg1 : i32 to f32
      affine.store %cst, %arg0[0] : memref<1xf32>
      affine.yield %1 : f32
    }
  }
  affine.for %arg2 = 0 to 1 {
  }
  return
}
