// `flatten-memref` drops the dynamic sizes of an allocation.
// pipeline: builtin.module(func.func(flatten-memref))
// expect: invalid-ir
// signature: flatten-memref.invalid-incorrect-number-of-dynamic-sizes-has-expected
// trigger: pass=flatten-memref invalid-ir dynamic-shape=memref.alloc,memref.alloca
// affects: 21 22
func.func @f(%arg0: index, %arg1: i32) {
  %alloc = memref.alloc(%arg0) : memref<?x1xi32>
  affine.store %arg1, %alloc[0, 0] : memref<?x1xi32>
  return
}
