// One step of a seven-point stencil.
func.func @heat_3d_dynamic(%n: index, %weight: f32, %A: memref<?x?x?xf32>, %B: memref<?x?x?xf32>) {
  affine.for %i = 1 to affine_map<()[s0] -> (s0 - 1)>()[%n] {
    affine.for %j = 1 to affine_map<()[s0] -> (s0 - 1)>()[%n] {
      affine.for %k = 1 to affine_map<()[s0] -> (s0 - 1)>()[%n] {
        %s0 = affine.load %A[%i, %j, %k] : memref<?x?x?xf32>
        %v1 = affine.load %A[%i - 1, %j, %k] : memref<?x?x?xf32>
        %s1 = arith.addf %s0, %v1 : f32
        %v2 = affine.load %A[%i + 1, %j, %k] : memref<?x?x?xf32>
        %s2 = arith.addf %s1, %v2 : f32
        %v3 = affine.load %A[%i, %j - 1, %k] : memref<?x?x?xf32>
        %s3 = arith.addf %s2, %v3 : f32
        %v4 = affine.load %A[%i, %j + 1, %k] : memref<?x?x?xf32>
        %s4 = arith.addf %s3, %v4 : f32
        %v5 = affine.load %A[%i, %j, %k - 1] : memref<?x?x?xf32>
        %s5 = arith.addf %s4, %v5 : f32
        %v6 = affine.load %A[%i, %j, %k + 1] : memref<?x?x?xf32>
        %s6 = arith.addf %s5, %v6 : f32
        %mean = arith.mulf %s6, %weight : f32
        affine.store %mean, %B[%i, %j, %k] : memref<?x?x?xf32>
      }
    }
  }
  return
}

func.func @heat_3d_static(%weight: f32, %A: memref<400x400x400xf32>, %B: memref<400x400x400xf32>) {
  affine.for %i = 1 to 399 {
    affine.for %j = 1 to 399 {
      affine.for %k = 1 to 399 {
        %s0 = affine.load %A[%i, %j, %k] : memref<400x400x400xf32>
        %v1 = affine.load %A[%i - 1, %j, %k] : memref<400x400x400xf32>
        %s1 = arith.addf %s0, %v1 : f32
        %v2 = affine.load %A[%i + 1, %j, %k] : memref<400x400x400xf32>
        %s2 = arith.addf %s1, %v2 : f32
        %v3 = affine.load %A[%i, %j - 1, %k] : memref<400x400x400xf32>
        %s3 = arith.addf %s2, %v3 : f32
        %v4 = affine.load %A[%i, %j + 1, %k] : memref<400x400x400xf32>
        %s4 = arith.addf %s3, %v4 : f32
        %v5 = affine.load %A[%i, %j, %k - 1] : memref<400x400x400xf32>
        %s5 = arith.addf %s4, %v5 : f32
        %v6 = affine.load %A[%i, %j, %k + 1] : memref<400x400x400xf32>
        %s6 = arith.addf %s5, %v6 : f32
        %mean = arith.mulf %s6, %weight : f32
        affine.store %mean, %B[%i, %j, %k] : memref<400x400x400xf32>
      }
    }
  }
  return
}
