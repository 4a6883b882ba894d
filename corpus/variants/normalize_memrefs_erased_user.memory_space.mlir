// The cast is to another memory space.
// pipeline: builtin.module(normalize-memrefs)
// expect: crash
// affects: 22
func.func @f(%b: memref<4xi32, strided<[1], offset: 1>>) -> i32 {
  %c = memref.memory_space_cast %b : memref<4xi32, strided<[1], offset: 1>> to memref<4xi32, strided<[1], offset: 1>, 1>
  %0 = affine.load %c[0] : memref<4xi32, strided<[1], offset: 1>, 1>
  return %0 : i32
}
