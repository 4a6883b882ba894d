// The two casts meet only once a call has been inlined
// pipeline: builtin.module(inline)
// args: 4294967297
// expect: wrong-result
// affects: 22
func.func private @narrow(%arg0: index) -> i32 {
  %0 = arith.index_cast %arg0 : index to i32
  return %0 : i32
}
func.func @f(%arg0: index) -> index {
  %0 = call @narrow(%arg0) : (index) -> i32
  %1 = arith.index_cast %0 : i32 to index
  return %1 : index
}
