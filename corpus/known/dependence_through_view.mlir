// The dependence analysis takes different memref values to be different memory
// subject: dependence
// args: 0
// expect: missed-dependence
// signature: dependence.through-view
// trigger: pass=dependence wrong-answer witness=through-view
// trigger: pass=affine-parallelize wrong-code at=affine.for+aliased-write
// trigger: pass=affine-super-vectorize wrong-code plain-loop+aliased-write
// trigger: pass=affine-loop-tile wrong-code perfect-nest+aliased-write !other-effect
// caveat: The affine analyses are documented to take different memref values for different memory.
// affects: 19 22
// upstream: llvm/llvm-project#197081
func.func @f(%arg0: i32, %arg1: memref<4x4xi32>) {
  affine.store %arg0, %arg1[0, 0] : memref<4x4xi32>
  %collapse_shape = memref.collapse_shape %arg1 [[0, 1]] : memref<4x4xi32> into memref<16xi32>
  %0 = affine.load %collapse_shape[0] : memref<16xi32>
  return
}
