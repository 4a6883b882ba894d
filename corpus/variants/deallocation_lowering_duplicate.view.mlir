// One mention is a view of the other.
// pipeline: builtin.module(bufferization-lower-deallocations)
// expect: lifetime
// affects: 22
func.func @f(%q: i1) {
  %true = arith.constant true
  %a = memref.alloc() : memref<1xi32>
  %r:4 = memref.extract_strided_metadata %a : memref<1xi32> -> memref<i32>, index, index, index
  bufferization.dealloc (%r#0, %a : memref<i32>, memref<1xi32>) if (%q, %true)
  return
}
