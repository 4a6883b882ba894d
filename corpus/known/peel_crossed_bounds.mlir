// Peeling starts the last iteration below the lower bound if the upper is below it.
// pipeline: builtin.module(func.func(scf-for-loop-peeling))
// expect: out-of-bounds
// signature: scf-for-loop-peeling.out-of-bounds
// trigger: pass=scf-for-loop-peeling wrong-code bounds-may-cross+has-step ran-empty-loop !option=peel-front
// trigger: pass=transform-interpreter op=transform.loop.peel wrong-code bounds-may-cross+has-step ran-empty-loop !attribute=peel_front
// upstream: llvm/llvm-project#223232
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<2xi32>) {
  %c0_i32 = arith.constant 0 : i32
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c0 = arith.constant 0 : index
  scf.for %arg1 = %c0 to %c3 step %c1 {
    scf.for %arg2 = %c1 to %arg1 step %c2 {
      memref.store %c0_i32, %arg0[%arg2] : memref<2xi32>
    }
  }
  return
}
