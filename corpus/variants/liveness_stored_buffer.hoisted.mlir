// `buffer-loop-hoisting` misses that each iteration stores its own buffer.
// pipeline: builtin.module(func.func(buffer-loop-hoisting))
// expect: wrong-result
// affects: 22
func.func @f(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %t = memref.alloca() : memref<2xmemref<1xi32>>
  scf.for %i = %c0 to %c2 step %c1 {
    %a = memref.alloc() : memref<1xi32>
    %v = arith.index_cast %i : index to i32
    memref.store %v, %a[%c0] : memref<1xi32>
    memref.store %a, %t[%i] : memref<2xmemref<1xi32>>
  }
  %b = memref.load %t[%c0] : memref<2xmemref<1xi32>>
  %r = memref.load %b[%c0] : memref<1xi32>
  return %r : i32
}
