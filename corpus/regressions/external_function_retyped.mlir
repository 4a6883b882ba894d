// pipeline: normalize-memrefs
// expect: inconclusive
// The pass gives the external function another type, so its buffer rightly has another shape.
func.func private @consume(memref<2xi32, strided<[2], offset: 1>>)
func.func @f() {
  %buffer = memref.alloc() : memref<2xi32, strided<[2], offset: 1>>
  call @consume(%buffer) : (memref<2xi32, strided<[2], offset: 1>>) -> ()
  return
}
