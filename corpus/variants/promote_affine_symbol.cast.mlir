// The `memref.dim` takes a cast of the allocation.
// pipeline: builtin.module(func.func(promote-buffers-to-stack))
// expect: invalid-ir
// affects: 22
func.func @f(%m: memref<1xi32>, %p: i1, %x: i32) {
  %c0 = arith.constant 0 : index
  scf.if %p {
    %a = memref.alloc() : memref<1xi32>
    %k = memref.cast %a : memref<1xi32> to memref<?xi32>
    %d = memref.dim %k, %c0 : memref<?xi32>
    affine.store %x, %m[symbol(%d) - 1] : memref<1xi32>
  }
  return
}
