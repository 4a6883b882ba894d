// The op has no operand, and gets a vector result
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2}))
// expect: invalid-ir
// affects: 22
func.func @f() {
  affine.for %arg0 = 0 to 2 {
    %thread_id_x = gpu.thread_id  x
  }
  return
}
