// The lowering of `bufferization.dealloc` frees no buffer whose first mention has a false
// condition.
// pipeline: builtin.module(bufferization-lower-deallocations)
// args: false
// expect: lifetime
// signature: bufferization-lower-deallocations.leak
// trigger: pass=bufferization-lower-deallocations,buffer-deallocation-pipeline wrong-code repeated-operand=bufferization.dealloc
// trigger: pass=bufferization-lower-deallocations wrong-code on-buffer=arith.select,scf.*,affine.for,affine.if,cf.br,cf.cond_br op=bufferization.dealloc
// trigger: pass=bufferization-lower-deallocations wrong-code feeds=memref.cast,memref.reinterpret_cast,memref.subview,memref.expand_shape,memref.collapse_shape,memref.extract_strided_metadata>bufferization.dealloc
// affects: 19 20 21 22
func.func @f(%arg0: i1, %arg1: memref<1xi32>) {
  %true = arith.constant true
  %alloc = memref.alloc() : memref<1xi32>
  %0 = bufferization.dealloc (%arg1, %alloc, %alloc, %arg1, %arg1, %arg1 : memref<1xi32>, memref<1xi32>, memref<1xi32>, memref<1xi32>, memref<1xi32>, memref<1xi32>) if (%arg0, %arg0, %true, %arg0, %arg0, %arg0) retain (%arg1 : memref<1xi32>)
  return
}
