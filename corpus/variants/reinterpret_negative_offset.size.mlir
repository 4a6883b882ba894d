// A size is negative.
// pipeline: builtin.module(func.func(canonicalize))
// expect: invalid-ir
// affects: 22
func.func @f(%a: memref<2xi32>, %q: i1, %v: i32) {
  %c-1 = arith.constant -1 : index
  %c0 = arith.constant 0 : index
  scf.if %q {
    %r = memref.reinterpret_cast %a to offset: [0], sizes: [%c-1], strides: [1] : memref<2xi32> to memref<?xi32, strided<[1]>>
    memref.store %v, %r[%c0] : memref<?xi32, strided<[1]>>
  }
  return
}
