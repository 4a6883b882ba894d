// Hoisting the allocations of a `memref.alloca_scope` gives the iterations of a parallel loop in
// it one buffer
// pipeline: builtin.module(func.func(canonicalize))
// args: 3 10
// expect: race
// signature: canonicalize.race
// trigger: pass=canonicalize wrong-code op=memref.alloca_scope at=affine.parallel,scf.parallel,scf.forall+op=memref.alloca
// affects: 16 19 20 21 22
func.func @f(%arg0: index, %arg1: i32) {
  affine.if affine_set<()[s0] : (-s0 >= 0)>()[%arg0] {
  } else {
    memref.alloca_scope  {
      %alloca = memref.alloca() : memref<1xi32>
      affine.parallel (%arg2) = (0) to (2) {
        %alloca_0 = memref.alloca() : memref<1xi32>
        affine.store %arg1, %alloca_0[0] : memref<1xi32>
      }
    }
  }
  return
}
