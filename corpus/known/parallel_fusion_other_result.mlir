// `scf-parallel-loop-fusion` takes different results of two equal ops for the same subscript.
// pipeline: builtin.module(func.func(scf-parallel-loop-fusion))
// args: 10
// expect: race
// signature: scf-parallel-loop-fusion.race
// trigger: pass=scf-parallel-loop-fusion wrong-code loop-feeds-loop later-result-used feeds=affine.delinearize_index,arith.mulsi_extended,arith.mului_extended,memref.extract_strided_metadata,scf.*,affine.if,affine.for>memref.load !loops-write-buffer
// affects: 20 21 22
func.func @f(%m: memref<2xi32>, %o: memref<2xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
    %0:2 = affine.delinearize_index %i into (2, 2) : index, index
    memref.store %x, %m[%0#1] : memref<2xi32>
    scf.reduce
  }
  scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
    %0:2 = affine.delinearize_index %i into (2, 2) : index, index
    %1 = memref.load %m[%0#0] : memref<2xi32>
    memref.store %1, %o[%i] : memref<2xi32>
    scf.reduce
  }
  return
}
