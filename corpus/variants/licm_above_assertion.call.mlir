// The assertion is in a callee
// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
// expect: out-of-bounds
// affects: 22
func.func @f(%arg0: memref<2xi32>, %arg1: index, %arg2: i1) {
  affine.for %arg3 = 0 to 1 {
    func.call @check(%arg2) : (i1) -> ()
    %0 = affine.load %arg0[symbol(%arg1)] : memref<2xi32>
  }
  return
}
func.func private @check(%arg0: i1) {
  cf.assert %arg0, "failed"
  return
}
