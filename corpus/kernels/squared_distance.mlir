// A difference, its square and their sum, in three loops.
func.func @squared_distance_dynamic(%n: index, %x: memref<?xf32>, %y: memref<?xf32>) -> f32 {
  %zero = arith.constant 0.0 : f32
  %d = memref.alloc(%n) : memref<?xf32>
  %squares = memref.alloc(%n) : memref<?xf32>
  affine.for %i = 0 to %n {
    %a = affine.load %x[%i] : memref<?xf32>
    %b = affine.load %y[%i] : memref<?xf32>
    %e = arith.subf %a, %b : f32
    affine.store %e, %d[%i] : memref<?xf32>
  }
  affine.for %i = 0 to %n {
    %e = affine.load %d[%i] : memref<?xf32>
    %p = arith.mulf %e, %e : f32
    affine.store %p, %squares[%i] : memref<?xf32>
  }
  %total = affine.for %i = 0 to %n iter_args(%sum = %zero) -> f32 {
    %p = affine.load %squares[%i] : memref<?xf32>
    %next = arith.addf %sum, %p : f32
    affine.yield %next : f32
  }
  memref.dealloc %d : memref<?xf32>
  memref.dealloc %squares : memref<?xf32>
  return %total : f32
}

func.func @squared_distance_static(%x: memref<10000001xf32>, %y: memref<10000001xf32>) -> f32 {
  %zero = arith.constant 0.0 : f32
  %d = memref.alloc() : memref<10000001xf32>
  %squares = memref.alloc() : memref<10000001xf32>
  affine.for %i = 0 to 10000001 {
    %a = affine.load %x[%i] : memref<10000001xf32>
    %b = affine.load %y[%i] : memref<10000001xf32>
    %e = arith.subf %a, %b : f32
    affine.store %e, %d[%i] : memref<10000001xf32>
  }
  affine.for %i = 0 to 10000001 {
    %e = affine.load %d[%i] : memref<10000001xf32>
    %p = arith.mulf %e, %e : f32
    affine.store %p, %squares[%i] : memref<10000001xf32>
  }
  %total = affine.for %i = 0 to 10000001 iter_args(%sum = %zero) -> f32 {
    %p = affine.load %squares[%i] : memref<10000001xf32>
    %next = arith.addf %sum, %p : f32
    affine.yield %next : f32
  }
  memref.dealloc %d : memref<10000001xf32>
  memref.dealloc %squares : memref<10000001xf32>
  return %total : f32
}
