// Two passes of a blur, through a temporary.
// pipeline: builtin.module(func.func(affine-loop-fusion))
// expect: ok
func.func @f(%in: memref<6x7xf32>, %out: memref<6x6xf32>, %weight: f32) {
  %rows = memref.alloc() : memref<6x6xf32>
  affine.for %i = 0 to 6 {
    affine.for %j = 0 to 6 {
      %left = affine.load %in[%i, %j] : memref<6x7xf32>
      %right = affine.load %in[%i, %j + 1] : memref<6x7xf32>
      %sum = arith.addf %left, %right : f32
      affine.store %sum, %rows[%i, %j] : memref<6x6xf32>
    }
  }
  affine.for %i = 0 to 6 {
    affine.for %j = 0 to 6 {
      %sum = affine.load %rows[%i, %j] : memref<6x6xf32>
      %mean = arith.mulf %sum, %weight : f32
      affine.store %mean, %out[%i, %j] : memref<6x6xf32>
    }
  }
  memref.dealloc %rows : memref<6x6xf32>
  return
}
