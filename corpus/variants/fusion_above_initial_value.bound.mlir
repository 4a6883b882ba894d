// An operand of the loop's bound.
// pipeline: builtin.module(func.func(affine-loop-fusion))
// expect: invalid-ir
// signature: affine-loop-fusion.invalid-operand-does-not-dominate-this-use
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<1xi32>, %arg1: index, %arg2: i32) {
  affine.for %arg3 = 0 to 1 {
    affine.store %arg2, %arg0[0] : memref<1xi32>
  }
  %0 = affine.load %arg0[0] : memref<1xi32>
  %1 = arith.maxsi %arg1, %arg1 : index
  affine.for %arg3 = -1 to affine_map<()[s0] -> (0)>()[%1] {
    %2 = affine.load %arg0[0] : memref<1xi32>
  }
  return
}
