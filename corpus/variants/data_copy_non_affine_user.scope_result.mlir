// The other user only passes the buffer out of a scope.
// pipeline: builtin.module(func.func(affine-data-copy-generate{generate-dma=false}))
// expect: wrong-result
// affects: 22
func.func @f(%a: memref<4xi32>, %v: i32) {
  affine.store %v, %a[0] : memref<4xi32>
  %s = memref.alloca_scope -> memref<4xi32> {
    memref.alloca_scope.return %a : memref<4xi32>
  }
  return
}
