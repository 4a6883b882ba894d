// A five-point stencil in place.
func.func @gauss_seidel_dynamic(%z: index, %n: index, %A: memref<?x?xf32>) {
  %weight = arith.constant 0.2 : f32
  affine.for %t = 0 to %z {
    affine.for %i = 1 to affine_map<()[s0] -> (s0 - 1)>()[%n] {
      affine.for %j = 1 to affine_map<()[s0] -> (s0 - 1)>()[%n] {
        %s0 = affine.load %A[%i, %j] : memref<?x?xf32>
        %v1 = affine.load %A[%i - 1, %j] : memref<?x?xf32>
        %s1 = arith.addf %s0, %v1 : f32
        %v2 = affine.load %A[%i + 1, %j] : memref<?x?xf32>
        %s2 = arith.addf %s1, %v2 : f32
        %v3 = affine.load %A[%i, %j - 1] : memref<?x?xf32>
        %s3 = arith.addf %s2, %v3 : f32
        %v4 = affine.load %A[%i, %j + 1] : memref<?x?xf32>
        %s4 = arith.addf %s3, %v4 : f32
        %mean = arith.mulf %s4, %weight : f32
        affine.store %mean, %A[%i, %j] : memref<?x?xf32>
      }
    }
  }
  return
}

func.func @gauss_seidel_static(%A: memref<2000x2000xf32>) {
  %weight = arith.constant 0.2 : f32
  affine.for %t = 0 to 100 {
    affine.for %i = 1 to 1999 {
      affine.for %j = 1 to 1999 {
        %s0 = affine.load %A[%i, %j] : memref<2000x2000xf32>
        %v1 = affine.load %A[%i - 1, %j] : memref<2000x2000xf32>
        %s1 = arith.addf %s0, %v1 : f32
        %v2 = affine.load %A[%i + 1, %j] : memref<2000x2000xf32>
        %s2 = arith.addf %s1, %v2 : f32
        %v3 = affine.load %A[%i, %j - 1] : memref<2000x2000xf32>
        %s3 = arith.addf %s2, %v3 : f32
        %v4 = affine.load %A[%i, %j + 1] : memref<2000x2000xf32>
        %s4 = arith.addf %s3, %v4 : f32
        %mean = arith.mulf %s4, %weight : f32
        affine.store %mean, %A[%i, %j] : memref<2000x2000xf32>
      }
    }
  }
  return
}
