// An inner loop, which only one iteration enters, holds the store.
// pipeline: builtin.module(func.func(scf-parallel-loop-fusion))
// args: 10
// expect: race
// affects: 22
func.func @f(%m: memref<2xi32>, %o: memref<2xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
    scf.for %j = %c0 to %i step %c1 {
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
