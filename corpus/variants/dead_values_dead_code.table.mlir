// The condition comes from a constant global.
// pipeline: builtin.module(remove-dead-values)
// expect: invalid-ir
// affects: 22
func.func private @event(i32)
memref.global constant @g : memref<1xi32> = dense<0>
func.func @f(%arg0: memref<1xi32>) {
  %c0_i32 = arith.constant 0 : i32
  %0 = memref.get_global @g : memref<1xi32>
  %1 = affine.load %0[0] : memref<1xi32>
  %2 = arith.cmpi ne, %1, %c0_i32 : i32
  scf.if %2 {
    %3 = affine.load %arg0[0] : memref<1xi32>
    func.call @event(%3) : (i32) -> ()
  }
  return
}
