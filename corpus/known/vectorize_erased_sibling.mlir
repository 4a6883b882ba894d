// When the vectoriser gives up on an inner loop and takes the outer one instead, it goes on to a
// second inner loop that it has erased
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=1}))
// expect: crash
// signature: affine-super-vectorize.crash
// trigger: pass=affine-super-vectorize crash plain-loop+holds-two-loops !inner-bound-varies !computed-subscript
// affects: 16 19 20 21 22
func.func @f() {
  affine.for %arg0 = 0 to 1 {
    affine.for %arg1 = 0 to 0 {
      %0 = arith.index_cast %arg1 : index to i32
    }
    affine.for %arg1 = 0 to 0 {
    }
  }
  return
}
