// The simplification of deallocations asks its analysis about a buffer that folding has erased.
// pipeline: builtin.module(func.func(buffer-deallocation-simplification))
// expect: crash
// signature: buffer-deallocation-simplification.crash-in-bufferoriginanalysis-issameallocation
// trigger: pass=buffer-deallocation-simplification,buffer-deallocation-pipeline crash on-buffer=arith.select,affine.for
// trigger: pass=buffer-deallocation-simplification,buffer-deallocation-pipeline crash on-buffer=scf.if,scf.for,scf.while,affine.if op=memref.cast
// trigger: pass=buffer-deallocation-simplification crash op=bufferization.dealloc feeds=memref.cast,memref.reinterpret_cast,memref.subview,memref.expand_shape,memref.collapse_shape>scf.for,scf.while,scf.yield,scf.condition,affine.yield,cf.br,cf.cond_br
// upstream: llvm/llvm-project#205228
// affects: 19 20 21 22
func.func @f(%arg0: i1, %arg1: memref<1xi32>, %arg2: memref<1xi32>) {
  %0 = arith.select %arg0, %arg1, %arg1 : memref<1xi32>
  %1 = arith.select %arg0, %arg2, %0 : memref<1xi32>
  %2:3 = bufferization.dealloc (%arg1, %arg1, %arg1, %arg1 : memref<1xi32>, memref<1xi32>, memref<1xi32>, memref<1xi32>) if (%arg0, %arg0, %arg0, %arg0) retain (%arg1, %arg1, %1 : memref<1xi32>, memref<1xi32>, memref<1xi32>)
  return
}
