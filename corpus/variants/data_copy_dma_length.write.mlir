// It writes back cells past a symbolic bound.
// pipeline: builtin.module(func.func(affine-data-copy-generate{generate-dma=true}))
// args: 0 10
// expect: wrong-result
// affects: 22
func.func @f(%a: memref<4xi32>, %n: index, %v: i32) {
  affine.for %i = 0 to affine_map<()[s0] -> (s0 + 1)>()[%n] {
    affine.store %v, %a[%i] : memref<4xi32>
  }
  return
}
