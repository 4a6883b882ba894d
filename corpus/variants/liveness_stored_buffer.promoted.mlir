// `promote-buffers-to-stack` misses that the buffer is loaded again and returned.
// pipeline: builtin.module(func.func(promote-buffers-to-stack))
// expect: lifetime
// affects: 22
func.func @f(%x: i32) -> memref<1xi32> {
  %c0 = arith.constant 0 : index
  %t = memref.alloca() : memref<1xmemref<1xi32>>
  %a = memref.alloc() : memref<1xi32>
  memref.store %x, %a[%c0] : memref<1xi32>
  memref.store %a, %t[%c0] : memref<1xmemref<1xi32>>
  %b = memref.load %t[%c0] : memref<1xmemref<1xi32>>
  return %b : memref<1xi32>
}
