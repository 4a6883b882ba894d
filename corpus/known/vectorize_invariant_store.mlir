// The vectoriser makes an invalid broadcast write of a store to one cell
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=1}))
// expect: invalid-ir
// signature: affine-super-vectorize.invalid-should-not-have-broadcast-dimensions
// trigger: pass=affine-super-vectorize invalid-ir plain-loop+invariant-store
// trigger: pass=affine-super-vectorize invalid-ir invariant-store+guarded-access !access-in-else
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<1xi32>) {
  %c0_i32 = arith.constant 0 : i32
  affine.for %arg1 = 0 to 1 {
    affine.store %c0_i32, %arg0[0] : memref<1xi32>
  }
  return
}
