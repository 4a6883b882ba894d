// `normalize-memrefs` replaces the value of a `memref.store`.
// pipeline: builtin.module(normalize-memrefs)
// expect: invalid-ir
// affects: 22
func.func @f() {
  %b = memref.alloc() : memref<4xi32, strided<[1], offset: 1>>
  %h = memref.alloca() : memref<memref<4xi32, strided<[1], offset: 1>>>
  memref.store %b, %h[] : memref<memref<4xi32, strided<[1], offset: 1>>>
  return
}
