// `scf-parallel-loop-fusion` sees no access but `memref.load` and `memref.store`.
// pipeline: builtin.module(func.func(scf-parallel-loop-fusion))
// args: 1
// expect: race
// signature: scf-parallel-loop-fusion.race
// trigger: pass=scf-parallel-loop-fusion wrong-code at=scf.parallel+op=vector.*,affine.load,affine.store,affine.vector_*,memref.copy,memref.atomic_rmw,memref.generic_atomic_rmw,func.call loop-feeds-loop !loops-write-buffer
// upstream: llvm/llvm-project#179284
// affects: 19 20 21 22
func.func @f(%arg0: index, %arg1: memref<3xi32>, %arg2: memref<2xi32>) {
  %c0_i32 = arith.constant 0 : i32
  %c3 = arith.constant 3 : index
  scf.parallel (%arg3) = (%arg0) to (%c3) step (%arg0) {
    %0 = vector.transfer_read %arg1[%arg0], %c0_i32 {in_bounds = [true]} : memref<3xi32>, vector<1xi32>
    %1 = vector.reduction <xor>, %0 : vector<1xi32> into i32
    %2 = memref.generic_atomic_rmw %arg2[%arg0] : memref<2xi32> {
    ^bb0(%arg4: i32):
      memref.atomic_yield %1 : i32
    }
    scf.reduce 
  }
  scf.parallel (%arg3) = (%arg0) to (%c3) step (%arg0) {
    memref.store %c0_i32, %arg1[%arg3] : memref<3xi32>
    scf.reduce 
  }
  return
}
