// The result's last user ends its block.
// pipeline: builtin.module(func.func(optimize-allocation-liveness))
// expect: crash
// affects: 20 21 22
func.func @f(%arg0: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %0 = scf.for %arg1 = %c0 to %c1 step %c1 iter_args(%arg2 = %arg0) -> (i32) {
    %alloc = memref.alloc() : memref<1x1xi32>
    %1 = func.call @callee0(%alloc) : (memref<1x1xi32>) -> i32
    memref.dealloc %alloc : memref<1x1xi32>
    scf.yield %1 : i32
  }
  return %0 : i32
}
func.func private @callee0(%arg0: memref<1x1xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %0 = memref.load %arg0[%c0, %c0] : memref<1x1xi32>
  return %0 : i32
}
