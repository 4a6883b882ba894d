// The variable is an `index`.
// pipeline: builtin.module(func.func(scf-for-loop-range-folding))
// expect: wrong-result
// affects: 22
func.func @f(%arg0: memref<index>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9223372036854775807 = arith.constant 9223372036854775807 : index
  scf.for %arg1 = %c0 to %c1 step %c1 {
    %0 = arith.addi %arg1, %c9223372036854775807 : index
    memref.store %0, %arg0[] : memref<index>
  }
  return
}
