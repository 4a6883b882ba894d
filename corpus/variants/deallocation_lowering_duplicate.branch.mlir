// One mention is the result of a branch.
// pipeline: builtin.module(bufferization-lower-deallocations)
// expect: lifetime
// affects: 22
func.func @f(%p: i1, %q: i1, %m: memref<1xi32>) {
  %true = arith.constant true
  %a = memref.alloc() : memref<1xi32>
  %r = scf.if %p -> memref<1xi32> {
    scf.yield %a : memref<1xi32>
  } else {
    scf.yield %a : memref<1xi32>
  }
  bufferization.dealloc (%r, %a : memref<1xi32>, memref<1xi32>) if (%q, %true)
  return
}
