// An operand of the bound is the result of a branch.
// pipeline: builtin.module(func.func(affine-loop-fusion))
// expect: invalid-ir
// affects: 22
func.func @f(%arg0: memref<1xi32>, %arg1: memref<1xi32>, %arg2: i32, %arg3: index, %arg4: i1) {
  affine.for %arg5 = 0 to 1 {
    %2 = affine.load %arg0[0] : memref<1xi32>
    affine.store %arg2, %arg1[0] : memref<1xi32>
  }
  %0 = affine.load %arg1[0] : memref<1xi32>
  %1 = scf.if %arg4 -> (index) {
    scf.yield %arg3 : index
  } else {
    scf.yield %arg3 : index
  }
  affine.for %arg5 = 0 to affine_map<()[s0] -> (1)>()[%1] {
    %2 = affine.load %arg0[0] : memref<1xi32>
  }
  return
}
