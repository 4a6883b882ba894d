// A loop's result is taken for an alias, and is used in another block.
// pipeline: builtin.module(func.func(optimize-allocation-liveness))
// expect: crash
// affects: 22
func.func @f(%x: i32, %m: memref<1xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.alloc() : memref<1xi32>
  %r = scf.for %i = %c0 to %c1 step %c1 iter_args(%old = %a) -> memref<1xi32> {
    scf.yield %m : memref<1xi32>
  }
  memref.dealloc %a : memref<1xi32>
  cf.br ^bb1
^bb1:
  %v = memref.load %r[%c0] : memref<1xi32>
  return %v : i32
}
