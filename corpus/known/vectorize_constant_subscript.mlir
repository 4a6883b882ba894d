// The vectoriser erases a constant in the loop that a subscript still uses
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=1}))
// expect: invalid-ir
// signature: affine-super-vectorize.invalid-an-erased-value-is-still-used
// trigger: pass=affine-super-vectorize crash|invalid-ir plain-loop+computed-subscript+op=arith.constant !carries-value !inner-bound-varies
// trigger: pass=affine-super-vectorize crash|invalid-ir plain-loop+op=arith.constant,affine.apply+feeds=arith.constant,affine.apply>affine.for !inner-bound-varies
// trigger: pass=affine-super-vectorize crash|invalid-ir plain-loop+takes-index=arith.addi,arith.subi,arith.muli,arith.min*,arith.max*,arith.div*,arith.rem*+defined-inside !carries-value !inner-bound-varies
// trigger: pass=affine-super-vectorize crash|invalid-ir plain-loop+takes-index=arith.addi,arith.subi,arith.muli,arith.min*,arith.max*,arith.div*,arith.rem*+op=affine.for+feeds=arith.addi,arith.subi,arith.muli,arith.min*,arith.max*,arith.div*,arith.rem*>affine.for !inner-bound-varies
// affects: 19 20 21 22
// upstream: llvm/llvm-project#184614
func.func @f(%arg0: memref<1x1xi32>) {
  %c0_i32 = arith.constant 0 : i32
  affine.for %arg1 = 0 to 1 {
    %c0 = arith.constant 0 : index
    affine.store %c0_i32, %arg0[%arg1, %c0] : memref<1x1xi32>
  }
  return
}
