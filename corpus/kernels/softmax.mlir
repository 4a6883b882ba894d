// Softmax of each row.
func.func @softmax_dynamic(%m: index, %n: index, %X: memref<?x?xf32>, %Y: memref<?x?xf32>) {
  %zero = arith.constant 0.0 : f32
  %least = arith.constant 0xFF800000 : f32
  affine.for %i = 0 to %m {
    %top = affine.for %j = 0 to %n iter_args(%best = %least) -> f32 {
      %x = affine.load %X[%i, %j] : memref<?x?xf32>
      %next = arith.maximumf %best, %x : f32
      affine.yield %next : f32
    }
    %total = affine.for %j = 0 to %n iter_args(%sum = %zero) -> f32 {
      %x = affine.load %X[%i, %j] : memref<?x?xf32>
      %d = arith.subf %x, %top : f32
      %e = math.exp %d : f32
      affine.store %e, %Y[%i, %j] : memref<?x?xf32>
      %next = arith.addf %sum, %e : f32
      affine.yield %next : f32
    }
    affine.for %j = 0 to %n {
      %e = affine.load %Y[%i, %j] : memref<?x?xf32>
      %q = arith.divf %e, %total : f32
      affine.store %q, %Y[%i, %j] : memref<?x?xf32>
    }
  }
  return
}

func.func @softmax_static(%X: memref<4096x50257xf32>, %Y: memref<4096x50257xf32>) {
  %zero = arith.constant 0.0 : f32
  %least = arith.constant 0xFF800000 : f32
  affine.for %i = 0 to 4096 {
    %top = affine.for %j = 0 to 50257 iter_args(%best = %least) -> f32 {
      %x = affine.load %X[%i, %j] : memref<4096x50257xf32>
      %next = arith.maximumf %best, %x : f32
      affine.yield %next : f32
    }
    %total = affine.for %j = 0 to 50257 iter_args(%sum = %zero) -> f32 {
      %x = affine.load %X[%i, %j] : memref<4096x50257xf32>
      %d = arith.subf %x, %top : f32
      %e = math.exp %d : f32
      affine.store %e, %Y[%i, %j] : memref<4096x50257xf32>
      %next = arith.addf %sum, %e : f32
      affine.yield %next : f32
    }
    affine.for %j = 0 to 50257 {
      %e = affine.load %Y[%i, %j] : memref<4096x50257xf32>
      %q = arith.divf %e, %total : f32
      affine.store %q, %Y[%i, %j] : memref<4096x50257xf32>
    }
  }
  return
}
