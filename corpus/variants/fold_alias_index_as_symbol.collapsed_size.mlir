// expand-strided-metadata does the same with the sizes of a `collapse_shape`.
// pipeline: builtin.module(func.func(expand-strided-metadata))
// expect: invalid-ir
// affects: 22
func.func @f(%a: memref<4xi32>, %v: i32) {
  %c0 = arith.constant 0 : index
  affine.for %i = 0 to 2 {
    %e = arith.addi %i, %c0 : index
    %f = affine.apply affine_map<(d0)->(d0+1)>(%i)
    %b = memref.alloc(%e, %f) : memref<?x?xi32>
    %s = memref.collapse_shape %b [[0, 1]] : memref<?x?xi32> into memref<?xi32>
    %d = memref.dim %s, %c0 : memref<?xi32>
    memref.store %v, %a[%d] : memref<4xi32>
  }
  return
}
