// An operand of the condition cancels out.
// pipeline: builtin.module(remove-dead-values)
// expect: invalid-ir
// affects: 22
func.func private @event(i32)
func.func @f(%arg0: memref<1xi32>, %arg1: i32) {
  %c0_i32 = arith.constant 0 : i32
  %0 = arith.xori %c0_i32, %arg1 : i32
  %1 = arith.xori %0, %arg1 : i32
  %2 = arith.cmpi ne, %1, %c0_i32 : i32
  scf.if %2 {
    %3 = affine.load %arg0[0] : memref<1xi32>
    func.call @event(%3) : (i32) -> ()
  }
  return
}
