// `remove-dead-values` applies the pattern to the ops in a branch that it has simplified
// pipeline: builtin.module(remove-dead-values)
// expect: invalid-ir
// affects: 22
func.func @f(%arg0: i1, %arg1: memref<1x1xi32>, %arg2: index, %arg3: index, %arg4: i32, %arg5: i32) {
  %c1 = arith.constant 1 : index
  scf.if %arg0 {
    scf.if %arg0 {
      %subview = memref.subview %arg1[%arg2, 0] [1, %c1] [1, %c1] : memref<1x1xi32> to memref<?xi32, strided<[?], offset: ?>>
      memref.store %arg4, %subview[%arg3] : memref<?xi32, strided<[?], offset: ?>>
    }
  }
  return
}
