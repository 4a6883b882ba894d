// Data copy gives each view of a buffer a copy of its own.
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// expect: wrong-result
// signature: affine-data-copy-generate.new-buffer-stale-through-alias
// affects: 16 19 22
func.func @f(%arg0: memref<3x14xi32>) {
  %c1 = arith.constant 1 : index
  %subview = memref.subview %arg0[2, 2] [1, %c1] [0, %c1] : memref<3x14xi32> to memref<?xi32, strided<[?], offset: 30>>
  affine.for %arg1 = 0 to 4 {
    %0 = affine.load %arg0[2, %arg1 * -2 + 8] : memref<3x14xi32>
    affine.store %0, %subview[0] : memref<?xi32, strided<[?], offset: 30>>
  }
  return
}
