// Inlining a call in an affine loop makes a symbol of a value that changes in the loop.
// pipeline: builtin.module(inline{max-iterations=1})
// expect: invalid-ir
// signature: inline.invalid-dimensional-operand-cannot-be-used-as-symbol
// trigger: pass=inline invalid-ir varying=func.call op=affine.*
// affects: 21 22
func.func @f(%arg0: memref<1xi32>) {
  affine.for %arg1 = 0 to 1 {
    func.call @callee0(%arg0, %arg1) : (memref<1xi32>, index) -> ()
  }
  return
}
func.func private @callee0(%arg0: memref<1xi32>, %arg1: index) {
  %0 = affine.apply affine_map<()[s0] -> (s0 - 1)>()[%arg1]
  %1 = arith.index_cast %0 : index to i32
  affine.store %1, %arg0[0] : memref<1xi32>
  return
}
