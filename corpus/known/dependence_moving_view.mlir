// The dependence analysis takes a view made inside a loop to be the same in each iteration
// subject: dependence
// args: 0
// expect: wrong-distance
// signature: dependence.moving-view
// trigger: pass=dependence wrong-answer witness=moving-view,overlapping-view
// trigger: pass=affine-parallelize wrong-code moving-view+carried-dependence
// trigger: pass=affine-parallelize,affine-scalrep,affine-loop-tile,affine-loop-fusion wrong-code overlapping-view !aliased-write
// trigger: pass=affine-loop-fusion wrong-code sibling-nests perfect-nest+moving-view+carried-dependence !aliased-write !other-effect
// caveat: The affine analyses are documented to take different memref values for different memory.
// affects: 19 22
func.func @f(%arg0: memref<3xi32>, %arg1: i32) {
  %c0 = arith.constant 0 : index
  affine.for %arg2 = 0 to 2 {
    affine.for %arg3 = 0 to 2 {
      %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [%arg2], sizes: [2, 2], strides: [%c0, 1] : memref<3xi32> to memref<2x2xi32, strided<[?, 1], offset: ?>>
      %0 = affine.load %reinterpret_cast[1, %arg3] : memref<2x2xi32, strided<[?, 1], offset: ?>>
      affine.store %arg1, %reinterpret_cast[1, 0] : memref<2x2xi32, strided<[?, 1], offset: ?>>
    }
  }
  return
}
