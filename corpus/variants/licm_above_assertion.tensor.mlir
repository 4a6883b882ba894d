// The load is a `tensor.extract`.
// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
// args: false 2
// expect: out-of-bounds
// affects: 22
func.func @f(%b: i1, %n: index, %t: tensor<2xi32>) {
  affine.for %i = 0 to 2 {
    cf.assert %b, "no"
    %0 = tensor.extract %t[%n] : tensor<2xi32>
  }
  return
}
