// `remove-dead-values` erases values in code that never runs, and leaves their users.
// pipeline: builtin.module(remove-dead-values)
// expect: invalid-ir
// signature: remove-dead-values.invalid-an-erased-value-is-still-used
// trigger: pass=remove-dead-values invalid-ir|crash dead-code !op=cf.cond_br
// affects: 22
func.func private @event1(i32)
func.func @f(%arg0: memref<1xi32>) {
  affine.for %arg1 = 0 to 0 {
    %0 = affine.load %arg0[0] : memref<1xi32>
    func.call @event1(%0) : (i32) -> ()
  }
  return
}
