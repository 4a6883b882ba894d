// The box of a subscript that is not affine is the whole buffer.
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// args: 0 0
// expect: wrong-result
// signature: affine-data-copy-generate.new-buffer-unfilled
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<1x2xi32>, %arg1: index, %arg2: i32) {
  affine.store %arg2, %arg0[symbol(%arg1) * symbol(%arg1), 0] : memref<1x2xi32>
  return
}
