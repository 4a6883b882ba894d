// A 3x3 convolution over channels, and then a rectifier.
func.func @convolution_dynamic(%f: index, %n: index, %in: memref<?x?x?xf32>,
    %W: memref<?x?x3x3xf32>, %out: memref<?x?x?xf32>) {
  affine.for %o = 0 to %f {
    affine.for %i = 0 to %n {
      affine.for %j = 0 to %n {
        affine.for %k = 0 to %f {
          affine.for %u = 0 to 3 {
            affine.for %v = 0 to 3 {
              %a = affine.load %in[%k, %i + %u, %j + %v] : memref<?x?x?xf32>
              %b = affine.load %W[%o, %k, %u, %v] : memref<?x?x3x3xf32>
              %c = affine.load %out[%o, %i, %j] : memref<?x?x?xf32>
              %p = arith.mulf %a, %b : f32
              %s = arith.addf %c, %p : f32
              affine.store %s, %out[%o, %i, %j] : memref<?x?x?xf32>
            }
          }
        }
      }
    }
  }
  %zero = arith.constant 0.0 : f32
  affine.for %o = 0 to %f {
    affine.for %i = 0 to %n {
      affine.for %j = 0 to %n {
        %x = affine.load %out[%o, %i, %j] : memref<?x?x?xf32>
        %y = arith.maximumf %x, %zero : f32
        affine.store %y, %out[%o, %i, %j] : memref<?x?x?xf32>
      }
    }
  }
  return
}

func.func @convolution_static(%in: memref<64x226x226xf32>, %W: memref<64x64x3x3xf32>,
    %out: memref<64x224x224xf32>) {
  affine.for %o = 0 to 64 {
    affine.for %i = 0 to 224 {
      affine.for %j = 0 to 224 {
        affine.for %k = 0 to 64 {
          affine.for %u = 0 to 3 {
            affine.for %v = 0 to 3 {
              %a = affine.load %in[%k, %i + %u, %j + %v] : memref<64x226x226xf32>
              %b = affine.load %W[%o, %k, %u, %v] : memref<64x64x3x3xf32>
              %c = affine.load %out[%o, %i, %j] : memref<64x224x224xf32>
              %p = arith.mulf %a, %b : f32
              %s = arith.addf %c, %p : f32
              affine.store %s, %out[%o, %i, %j] : memref<64x224x224xf32>
            }
          }
        }
      }
    }
  }
  %zero = arith.constant 0.0 : f32
  affine.for %o = 0 to 64 {
    affine.for %i = 0 to 224 {
      affine.for %j = 0 to 224 {
        %x = affine.load %out[%o, %i, %j] : memref<64x224x224xf32>
        %y = arith.maximumf %x, %zero : f32
        affine.store %y, %out[%o, %i, %j] : memref<64x224x224xf32>
      }
    }
  }
  return
}
