// The condition is an assertion in a callee.
// pipeline: builtin.module(func.func(affine-data-copy-generate{generate-dma=false}))
// expect: out-of-bounds
// affects: 22
func.func @f(%a: memref<4xi32>, %o: memref<4xi32>, %n: index, %p: i1) {
  %x = affine.load %o[0] : memref<4xi32>
  func.call @h(%p) : (i1) -> ()
  %q = affine.load %a[symbol(%n)] : memref<4xi32>
  return
}
func.func private @h(%p: i1) {
  cf.assert %p, "x"
  return
}
