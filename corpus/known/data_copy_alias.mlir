// Data copy gives each view of a buffer a copy of its own
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// expect: wrong-result
// signature: affine-data-copy-generate.new-buffer-stale
// trigger: pass=affine-data-copy-generate wrong-code together+aliased-write
// caveat: The affine analyses are documented to take different memref values for different memory.
// shown by: mlir-runner
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<1xi32>) {
  %subview = memref.subview %arg0[0] [1] [1] : memref<1xi32> to memref<1xi32, strided<[1]>>
  affine.for %arg1 = 0 to 2 {
    %0 = affine.load %arg0[0] : memref<1xi32>
    %1 = arith.muli %0, %0 : i32
    affine.store %1, %subview[0] : memref<1xi32, strided<[1]>>
  }
  return
}
