// The first round leaves the loop without iterations.
// pipeline: builtin.module(func.func(affine-loop-unroll{unroll-up-to-factor=true unroll-num-reps=2}))
// expect: crash
// signature: affine-loop-unroll.crash-in-loopunrollbyfactor
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<2xi32>, %arg1: index) {
  affine.for %arg2 = 1 to affine_map<()[s0] -> (s0 mod 4 + 1)>()[%arg1] {
    %0 = memref.load %arg0[%arg1] : memref<2xi32>
  }
  return
}
