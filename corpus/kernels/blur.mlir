// A separable box filter, rows first.
func.func @blur_dynamic(%m: index, %n: index, %in: memref<?x?xf32>, %out: memref<?x?xf32>) {
  %rows = memref.alloc(%m, %n) : memref<?x?xf32>
  affine.for %i = 0 to %m {
    affine.for %j = 0 to %n {
      %w = affine.load %in[%i, %j] : memref<?x?xf32>
      %c = affine.load %in[%i, %j + 1] : memref<?x?xf32>
      %e = affine.load %in[%i, %j + 2] : memref<?x?xf32>
      %s0 = arith.addf %w, %c : f32
      %s1 = arith.addf %s0, %e : f32
      affine.store %s1, %rows[%i, %j] : memref<?x?xf32>
    }
  }
  affine.for %i = 0 to affine_map<()[s0] -> (s0 - 2)>()[%m] {
    affine.for %j = 0 to %n {
      %above = affine.load %rows[%i, %j] : memref<?x?xf32>
      %c = affine.load %rows[%i + 1, %j] : memref<?x?xf32>
      %below = affine.load %rows[%i + 2, %j] : memref<?x?xf32>
      %s0 = arith.addf %above, %c : f32
      %s1 = arith.addf %s0, %below : f32
      affine.store %s1, %out[%i, %j] : memref<?x?xf32>
    }
  }
  memref.dealloc %rows : memref<?x?xf32>
  return
}

func.func @blur_static(%in: memref<2162x3842xf32>, %out: memref<2160x3840xf32>) {
  %rows = memref.alloc() : memref<2160x3840xf32>
  affine.for %i = 0 to 2160 {
    affine.for %j = 0 to 3840 {
      %w = affine.load %in[%i, %j] : memref<2162x3842xf32>
      %c = affine.load %in[%i, %j + 1] : memref<2162x3842xf32>
      %e = affine.load %in[%i, %j + 2] : memref<2162x3842xf32>
      %s0 = arith.addf %w, %c : f32
      %s1 = arith.addf %s0, %e : f32
      affine.store %s1, %rows[%i, %j] : memref<2160x3840xf32>
    }
  }
  affine.for %i = 0 to 2158 {
    affine.for %j = 0 to 3840 {
      %above = affine.load %rows[%i, %j] : memref<2160x3840xf32>
      %c = affine.load %rows[%i + 1, %j] : memref<2160x3840xf32>
      %below = affine.load %rows[%i + 2, %j] : memref<2160x3840xf32>
      %s0 = arith.addf %above, %c : f32
      %s1 = arith.addf %s0, %below : f32
      affine.store %s1, %out[%i, %j] : memref<2160x3840xf32>
    }
  }
  memref.dealloc %rows : memref<2160x3840xf32>
  return
}
