// A three-point stencil, back and forth between two buffers.
func.func @jacobi_1d_dynamic(%z: index, %n: index, %A: memref<?xf32>, %B: memref<?xf32>) {
  %third = arith.constant 0.33333 : f32
  affine.for %t = 0 to %z {
    affine.for %i = 1 to affine_map<()[s0] -> (s0 - 1)>()[%n] {
      %w = affine.load %A[%i - 1] : memref<?xf32>
      %c = affine.load %A[%i] : memref<?xf32>
      %e = affine.load %A[%i + 1] : memref<?xf32>
      %s0 = arith.addf %w, %c : f32
      %s1 = arith.addf %s0, %e : f32
      %mean = arith.mulf %s1, %third : f32
      affine.store %mean, %B[%i] : memref<?xf32>
    }
    affine.for %i = 1 to affine_map<()[s0] -> (s0 - 1)>()[%n] {
      %w = affine.load %B[%i - 1] : memref<?xf32>
      %c = affine.load %B[%i] : memref<?xf32>
      %e = affine.load %B[%i + 1] : memref<?xf32>
      %s0 = arith.addf %w, %c : f32
      %s1 = arith.addf %s0, %e : f32
      %mean = arith.mulf %s1, %third : f32
      affine.store %mean, %A[%i] : memref<?xf32>
    }
  }
  return
}

func.func @jacobi_1d_static(%A: memref<100000xf32>, %B: memref<100000xf32>) {
  %third = arith.constant 0.33333 : f32
  affine.for %t = 0 to 500 {
    affine.for %i = 1 to 99999 {
      %w = affine.load %A[%i - 1] : memref<100000xf32>
      %c = affine.load %A[%i] : memref<100000xf32>
      %e = affine.load %A[%i + 1] : memref<100000xf32>
      %s0 = arith.addf %w, %c : f32
      %s1 = arith.addf %s0, %e : f32
      %mean = arith.mulf %s1, %third : f32
      affine.store %mean, %B[%i] : memref<100000xf32>
    }
    affine.for %i = 1 to 99999 {
      %w = affine.load %B[%i - 1] : memref<100000xf32>
      %c = affine.load %B[%i] : memref<100000xf32>
      %e = affine.load %B[%i + 1] : memref<100000xf32>
      %s0 = arith.addf %w, %c : f32
      %s1 = arith.addf %s0, %e : f32
      %mean = arith.mulf %s1, %third : f32
      affine.store %mean, %A[%i] : memref<100000xf32>
    }
  }
  return
}
