// Data copy leaves other users on the original buffer, and then overwrites their work
// pipeline: builtin.module(func.func(affine-data-copy-generate))
// args: 3
// expect: wrong-result
// signature: affine-data-copy-generate.new-buffer-stale
// trigger: pass=affine-data-copy-generate wrong-code together+other-user=memref.load,memref.store,memref.copy,memref.dma_*,memref.atomic_rmw,memref.generic_atomic_rmw,linalg.*,vector.*,func.call,opaque.*,gpu.*,acc.*
// trigger: pass=affine-data-copy-generate wrong-code together+other-user=memref.subview,memref.assume_alignment,memref.cast,memref.reinterpret_cast,memref.transpose,memref.expand_shape,memref.collapse_shape,memref.memory_space_cast,memref.extract_*,memref.dim,memref.rank,memref.prefetch,memref.alloca_scope.return,bufferization.to_tensor,arith.select,scf.*,affine.for,affine.yield !aliased-write
// trigger: pass=affine-data-copy-generate wrong-code carries-value other-user=affine.for !aliased-write
// shown by: mlir-runner
// affects: 16 19 20 21 22
// upstream: llvm/llvm-project#217538
func.func @f(%arg0: index, %arg1: memref<4xi32>) {
  %0 = affine.load %arg1[0] : memref<4xi32>
  affine.store %0, %arg1[3] : memref<4xi32>
  memref.store %0, %arg1[%arg0] : memref<4xi32>
  return
}
