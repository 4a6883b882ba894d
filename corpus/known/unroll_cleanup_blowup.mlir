// `cleanup-unroll` takes a negative trip count for a huge one, and runs out of memory
// pipeline: builtin.module(func.func(affine-loop-unroll{cleanup-unroll=true}))
// expect: out-of-memory
// signature: affine-loop-unroll.out-of-memory-in-loopunrollbyfactor
// trigger: pass=affine-loop-unroll blow-up bounds-cross
// affects: 16 19 20 21 22
func.func @f(%arg0: index) {
  %c0 = arith.constant 0 : index
  affine.for %arg1 = 1 to affine_map<(d0) -> (d0)>(%c0) {
    affine.if affine_set<() : (0 == 0)>() {
    }
  }
  return
}
