// `promote-buffers-to-stack` misses that the buffer is returned.
// pipeline: builtin.module(func.func(promote-buffers-to-stack))
// expect: lifetime
// affects: 22
func.func @f(%x: i32) -> memref<1x1xi32, strided<[1, 1]>> {
  %c0 = arith.constant 0 : index
  %a = memref.alloc() : memref<1x1xi32>
  memref.store %x, %a[%c0, %c0] : memref<1x1xi32>
  %u = memref.transpose %a (d0, d1) -> (d1, d0) : memref<1x1xi32> to memref<1x1xi32, strided<[1, 1]>>
  return %u : memref<1x1xi32, strided<[1, 1]>>
}
