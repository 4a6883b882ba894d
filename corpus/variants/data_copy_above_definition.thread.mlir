// The subscript is a thread's number in a launch.
// pipeline: builtin.module(func.func(affine-data-copy-generate{generate-dma=false}))
// expect: invalid-ir
// affects: 22
func.func @f(%a: memref<4xi32>, %o: memref<4xi32>) {
  %c1 = arith.constant 1 : index
  %x = affine.load %o[0] : memref<4xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %q = affine.load %a[%tx] : memref<4xi32>
    gpu.terminator
  }
  return
}
