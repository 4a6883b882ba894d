// The region is that of a `memref.alloca_scope`.
// pipeline: builtin.module(func.func(convert-linalg-to-affine-loops))
// expect: invalid-ir
// affects: 22
func.func @f(%p: memref<1xindex>) {
  %c0 = arith.constant 0 : index
  memref.alloca_scope {
    %n = memref.load %p[%c0] : memref<1xindex>
    %a = memref.alloc(%n) : memref<?xi32>
    linalg.copy ins(%a : memref<?xi32>) outs(%a : memref<?xi32>)
  }
  return
}
