// `replaceAllMemRefUsesWith` takes a buffer that is the value of a store for the one that is
// accessed
// pipeline: builtin.module(func.func(affine-data-copy-generate{generate-dma=false}))
// expect: invalid-ir
// signature: affine-data-copy-generate.invalid-value-to-store-must-have-the-same-type
// trigger: pass=affine-data-copy-generate invalid-ir|crash cells-hold=memref op=affine.store
// trigger: pass=normalize-memrefs invalid-ir|crash laid-out-buffer cells-hold=memref op=affine.store,memref.store
// trigger: pass=affine-pipeline-data-transfer invalid-ir|crash staging+cells-hold=memref+op=affine.store,memref.store
// affects: 21 22
func.func @f(%a: memref<4xi32>, %v: i32) {
  %h = memref.alloca() : memref<memref<4xi32>>
  affine.store %v, %a[0] : memref<4xi32>
  affine.store %a, %h[] : memref<memref<4xi32>>
  return
}
