// The wait is a blocking op that depends on the transfer.
// pipeline: builtin.module(func.func(affine-data-copy-generate{generate-dma=false}))
// expect: race
// affects: 22
func.func @f(%a: memref<4xi32>, %o: memref<4xi32>, %m: memref<4x4xi32>, %v: i32, %g: memref<1xi32>) {
  %k0 = gpu.wait async
  %k = gpu.memcpy async [%k0] %a, %o : memref<4xi32>, memref<4xi32>
  %q = affine.load %m[0, 0] : memref<4x4xi32>
  gpu.memset [%k] %g, %v : memref<1xi32>, i32
  %x = affine.load %a[0] : memref<4xi32>
  affine.store %x, %m[0, 0] : memref<4x4xi32>
  return
}
