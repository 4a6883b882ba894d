// The other user is an atomic update.
// pipeline: builtin.module(func.func(affine-data-copy-generate{generate-dma=false}))
// expect: wrong-result
// affects: 22
func.func @f(%a: memref<4xi32>, %v: i32) {
  %c0 = arith.constant 0 : index
  affine.store %v, %a[0] : memref<4xi32>
  %x = memref.atomic_rmw addi %v, %a[%c0] : (i32, memref<4xi32>) -> i32
  return
}
