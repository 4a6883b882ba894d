// `buffer-loop-hoisting` misses that the buffer reaches the next iteration.
// pipeline: builtin.module(func.func(buffer-loop-hoisting))
// expect: wrong-result
// affects: 22
func.func @f(%m: memref<1x1xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %t = memref.transpose %m (d0, d1) -> (d1, d0) : memref<1x1xi32> to memref<1x1xi32, strided<[1, 1]>>
  %0 = scf.for %i = %c0 to %c2 step %c1 iter_args(%old = %t) -> memref<1x1xi32, strided<[1, 1]>> {
    %a = memref.alloc() : memref<1x1xi32>
    memref.store %x, %a[%c0, %c0] : memref<1x1xi32>
    %v = memref.load %old[%c0, %c0] : memref<1x1xi32, strided<[1, 1]>>
    %s = arith.addi %v, %x : i32
    memref.store %s, %a[%c0, %c0] : memref<1x1xi32>
    %u = memref.transpose %a (d0, d1) -> (d1, d0) : memref<1x1xi32> to memref<1x1xi32, strided<[1, 1]>>
    scf.yield %u : memref<1x1xi32, strided<[1, 1]>>
  }
  %r = memref.load %0[%c0, %c0] : memref<1x1xi32, strided<[1, 1]>>
  return %r : i32
}
