// The store that a condition kept from running is to a constant global.
// pipeline: builtin.module(func.func(affine-data-copy-generate{generate-dma=false}))
// expect: undefined
// affects: 22
func.func @f(%v: i32, %p: i1) {
  %b = memref.get_global @g : memref<1xi32>
  %x = affine.load %b[0] : memref<1xi32>
  scf.if %p {
    affine.store %v, %b[0] : memref<1xi32>
  }
  return
}
memref.global constant @g : memref<1xi32> = dense<1>
