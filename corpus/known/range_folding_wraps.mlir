// Range folding moves an addition or a product into the bounds, where it wraps around.
// pipeline: builtin.module(func.func(scf-for-loop-range-folding))
// expect: wrong-result
// signature: scf-for-loop-range-folding.write-lost
// trigger: pass=scf-for-loop-range-folding wrong-code integer-variable+varying=arith.addi,arith.muli
// trigger: pass=scf-for-loop-range-folding wrong-code huge-index varying=arith.addi,arith.muli
// shown by: mlir-runner
// affects: 19 20 21 22
func.func @f(%arg0: memref<i8>) {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %c127 = arith.constant 127 : i8
  scf.for %arg1 = %c0 to %c1 step %c1 : i8 {
    %0 = arith.addi %arg1, %c127 : i8
    memref.store %0, %arg0[] : memref<i8>
  }
  return
}
