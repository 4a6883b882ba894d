// The region of an scf.execute_region uses the induction variable.
// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
// expect: invalid-ir
// affects: 22
func.func @f() {
  affine.for %arg0 = 0 to 1 {
    scf.execute_region {
      %0 = arith.index_cast %arg0 : index to i32
      scf.yield
    }
  }
  return
}
