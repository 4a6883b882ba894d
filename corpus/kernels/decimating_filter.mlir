// A finite impulse response, at every second sample.
func.func @decimating_filter_dynamic(%n: index, %w: index, %x: memref<?xf32>, %h: memref<?xf32>,
    %y: memref<?xf32>) {
  affine.for %i = 0 to %n {
    affine.for %k = 0 to %w {
      %a = affine.load %x[%i * 2 + %k] : memref<?xf32>
      %b = affine.load %h[%k] : memref<?xf32>
      %c = affine.load %y[%i] : memref<?xf32>
      %p = arith.mulf %a, %b : f32
      %s = arith.addf %c, %p : f32
      affine.store %s, %y[%i] : memref<?xf32>
    }
  }
  return
}

func.func @decimating_filter_static(%x: memref<1000129xf32>, %h: memref<129xf32>,
    %y: memref<500000xf32>) {
  affine.for %i = 0 to 500000 {
    affine.for %k = 0 to 129 {
      %a = affine.load %x[%i * 2 + %k] : memref<1000129xf32>
      %b = affine.load %h[%k] : memref<129xf32>
      %c = affine.load %y[%i] : memref<500000xf32>
      %p = arith.mulf %a, %b : f32
      %s = arith.addf %c, %p : f32
      affine.store %s, %y[%i] : memref<500000xf32>
    }
  }
  return
}
