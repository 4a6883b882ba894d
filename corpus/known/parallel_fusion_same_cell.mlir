// `scf-parallel-loop-fusion` takes equal subscripts for the same iteration, though several
// iterations may share them.
// pipeline: builtin.module(func.func(scf-parallel-loop-fusion))
// args: 10
// expect: race
// signature: scf-parallel-loop-fusion.race
// trigger: pass=scf-parallel-loop-fusion wrong-code loop-feeds-loop at=scf.parallel+op=memref.load at=scf.parallel+op=memref.store+op=scf.if,scf.for,scf.while,scf.index_switch,affine.if,affine.for,affine.parallel,scf.forall,cf.cond_br,cf.switch !loops-write-buffer
// affects: 19 20 21 22
func.func @f(%m: memref<2xi32>, %o: memref<2xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
    %b = arith.cmpi eq, %i, %c1 : index
    scf.if %b {
      memref.store %x, %m[%c0] : memref<2xi32>
    }
    scf.reduce
  }
  scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
    %0 = memref.load %m[%c0] : memref<2xi32>
    memref.store %0, %o[%i] : memref<2xi32>
    scf.reduce
  }
  return
}
