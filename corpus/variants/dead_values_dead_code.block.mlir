// No branch leads to the block.
// pipeline: builtin.module(remove-dead-values)
// expect: invalid-ir
// affects: 22
func.func private @event(i32)
func.func @f(%arg0: memref<1xi32>) {
  return
^bb1:  // no predecessors
  %0 = affine.load %arg0[0] : memref<1xi32>
  call @event(%0) : (i32) -> ()
  return
}
