// Data copy's DMA always moves the largest size of a region, even for a partial tile
// pipeline: builtin.module(func.func(affine-data-copy-generate{generate-dma=true}))
// args: 3
// expect: out-of-bounds
// signature: affine-data-copy-generate.new-access-out-of-bounds
// trigger: pass=affine-data-copy-generate wrong-code option=generate-dma symbolic-bound+several-sides+op=affine.load,affine.store
// trigger: pass=affine-data-copy-generate wrong-code option=generate-dma symbolic-bound+sparse-output
// affects: 16 19 20 21 22
func.func @f(%a: memref<4xi32>, %n: index) {
  affine.for %i = %n to min affine_map<()[s0] -> (s0 + 2, 4)>()[%n] {
    %0 = affine.load %a[%i] : memref<4xi32>
  }
  return
}
