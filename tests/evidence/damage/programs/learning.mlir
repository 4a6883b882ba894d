// Kernels of neural networks.

func.func @softmax(%in: memref<3x6xf32>, %out: memref<3x6xf32>) {
  %zero = arith.constant 0.0 : f32
  %lowest = arith.constant 0xFF800000 : f32
  affine.for %i = 0 to 3 {
    %max = affine.for %j = 0 to 6 iter_args(%m = %lowest) -> f32 {
      %x = affine.load %in[%i, %j] : memref<3x6xf32>
      %n = arith.maximumf %m, %x : f32
      affine.yield %n : f32
    }
    %sum = affine.for %j = 0 to 6 iter_args(%s = %zero) -> f32 {
      %x = affine.load %in[%i, %j] : memref<3x6xf32>
      %d = arith.subf %x, %max : f32
      %e = math.exp %d : f32
      affine.store %e, %out[%i, %j] : memref<3x6xf32>
      %t = arith.addf %s, %e : f32
      affine.yield %t : f32
    }
    affine.for %j = 0 to 6 {
      %e = affine.load %out[%i, %j] : memref<3x6xf32>
      %p = arith.divf %e, %sum : f32
      affine.store %p, %out[%i, %j] : memref<3x6xf32>
    }
  }
  return
}

func.func @layer_norm(%x: memref<8xf32>, %gain: memref<8xf32>, %bias: memref<8xf32>, %y: memref<8xf32>) {
  %zero = arith.constant 0.0 : f32
  %count = arith.constant 8.0 : f32
  %epsilon = arith.constant 1.0e-5 : f32
  %sum = affine.for %i = 0 to 8 iter_args(%s = %zero) -> f32 {
    %v = affine.load %x[%i] : memref<8xf32>
    %t = arith.addf %s, %v : f32
    affine.yield %t : f32
  }
  %mean = arith.divf %sum, %count : f32
  %squares = affine.for %i = 0 to 8 iter_args(%s = %zero) -> f32 {
    %v = affine.load %x[%i] : memref<8xf32>
    %d = arith.subf %v, %mean : f32
    %t = math.fma %d, %d, %s : f32
    affine.yield %t : f32
  }
  %variance = arith.divf %squares, %count : f32
  %safe = arith.addf %variance, %epsilon : f32
  %deviation = math.sqrt %safe : f32
  affine.for %i = 0 to 8 {
    %v = affine.load %x[%i] : memref<8xf32>
    %g = affine.load %gain[%i] : memref<8xf32>
    %b = affine.load %bias[%i] : memref<8xf32>
    %d = arith.subf %v, %mean : f32
    %n = arith.divf %d, %deviation : f32
    %s = arith.mulf %n, %g : f32
    %r = arith.addf %s, %b : f32
    affine.store %r, %y[%i] : memref<8xf32>
  }
  return
}

func.func @log_sum_exp(%x: memref<?xf64>) -> f64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f64
  %n = memref.dim %x, %c0 : memref<?xf64>
  %sum = scf.for %i = %c0 to %n step %c1 iter_args(%s = %zero) -> f64 {
    %v = memref.load %x[%i] : memref<?xf64>
    %e = math.exp %v : f64
    %t = arith.addf %s, %e : f64
    scf.yield %t : f64
  }
  %r = math.log %sum : f64
  return %r : f64
}

func.func @argmax(%x: memref<?xf32>) -> (index, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %x, %c0 : memref<?xf32>
  %first = memref.load %x[%c0] : memref<?xf32>
  %r:2 = scf.for %i = %c1 to %n step %c1 iter_args(%at = %c0, %best = %first) -> (index, f32) {
    %v = memref.load %x[%i] : memref<?xf32>
    %better = arith.cmpf ogt, %v, %best : f32
    %k = arith.select %better, %i, %at : index
    %m = arith.select %better, %v, %best : f32
    scf.yield %k, %m : index, f32
  }
  return %r#0, %r#1 : index, f32
}

func.func @quantise(%x: memref<12xf32>, %q: memref<12xi8>, %scale: f32, %point: i8) {
  %low = arith.constant -128.0 : f32
  %high = arith.constant 127.0 : f32
  %shift = arith.sitofp %point : i8 to f32
  affine.for %i = 0 to 12 {
    %v = affine.load %x[%i] : memref<12xf32>
    %s = arith.divf %v, %scale : f32
    %r = math.roundeven %s : f32
    %t = arith.addf %r, %shift : f32
    %a = arith.maxnumf %t, %low : f32
    %b = arith.minnumf %a, %high : f32
    %w = arith.fptosi %b : f32 to i8
    affine.store %w, %q[%i] : memref<12xi8>
  }
  return
}

func.func @requantised_dot(%a: memref<16xi8>, %b: memref<16xi8>, %multiplier: i32) -> i8 {
  %zero = arith.constant 0 : i32
  %half = arith.constant 128 : i64
  %bits = arith.constant 8 : i64
  %low = arith.constant -128 : i64
  %high = arith.constant 127 : i64
  %sum = affine.for %i = 0 to 16 iter_args(%s = %zero) -> i32 {
    %x = affine.load %a[%i] : memref<16xi8>
    %y = affine.load %b[%i] : memref<16xi8>
    %u = arith.extui %x : i8 to i32
    %v = arith.extsi %y : i8 to i32
    %p = arith.muli %u, %v overflow<nsw> : i32
    %t = arith.addi %s, %p overflow<nsw> : i32
    affine.yield %t : i32
  }
  %wide = arith.extsi %sum : i32 to i64
  %factor = arith.extsi %multiplier : i32 to i64
  %scaled = arith.muli %wide, %factor : i64
  %rounded = arith.addi %scaled, %half : i64
  %shifted = arith.shrsi %rounded, %bits : i64
  %above = arith.maxsi %shifted, %low : i64
  %within = arith.minsi %above, %high : i64
  %r = arith.trunci %within : i64 to i8
  return %r : i8
}

func.func @gelu(%x: memref<10xf32>) {
  %half = arith.constant 0.5 : f32
  %one = arith.constant 1.0 : f32
  %cubic = arith.constant 0.044715 : f32
  %root = arith.constant 0.7978846 : f32
  affine.for %i = 0 to 10 {
    %v = affine.load %x[%i] : memref<10xf32>
    %v2 = arith.mulf %v, %v fastmath<contract> : f32
    %v3 = arith.mulf %v2, %v fastmath<contract> : f32
    %c = arith.mulf %v3, %cubic fastmath<contract> : f32
    %s = arith.addf %v, %c fastmath<contract> : f32
    %u = arith.mulf %s, %root : f32
    %t = math.tanh %u : f32
    %g = arith.addf %t, %one : f32
    %h = arith.mulf %v, %half : f32
    %r = arith.mulf %h, %g : f32
    affine.store %r, %x[%i] : memref<10xf32>
  }
  return
}

func.func @mixed_precision_matvec(%a: memref<4x6xbf16>, %x: memref<6xf16>, %y: memref<4xf16>) {
  %zero = arith.constant 0.0 : f32
  affine.for %i = 0 to 4 {
    %sum = affine.for %j = 0 to 6 iter_args(%s = %zero) -> f32 {
      %u = affine.load %a[%i, %j] : memref<4x6xbf16>
      %v = affine.load %x[%j] : memref<6xf16>
      %uw = arith.extf %u : bf16 to f32
      %vw = arith.extf %v : f16 to f32
      %p = arith.mulf %uw, %vw : f32
      %t = arith.addf %s, %p : f32
      affine.yield %t : f32
    }
    %relu = arith.maxnumf %sum, %zero : f32
    %r = arith.truncf %relu : f32 to f16
    affine.store %r, %y[%i] : memref<4xf16>
  }
  return
}

func.func @max_pool(%in: memref<6x6xf32>, %out: memref<3x3xf32>) {
  affine.parallel (%i, %j) = (0, 0) to (3, 3) {
    %m = affine.parallel (%u, %v) = (0, 0) to (2, 2) reduce ("maximumf") -> f32 {
      %x = affine.load %in[%i * 2 + %u, %j * 2 + %v] : memref<6x6xf32>
      affine.yield %x : f32
    }
    affine.store %m, %out[%i, %j] : memref<3x3xf32>
  }
  return
}

func.func @vector_dot(%a: memref<?xf32>, %b: memref<?xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %pad = arith.constant 0.0 : f32
  %zeros = arith.constant dense<0.0> : vector<4xf32>
  %n = memref.dim %a, %c0 : memref<?xf32>
  %lanes = scf.for %i = %c0 to %n step %c4 iter_args(%s = %zeros) -> vector<4xf32> {
    %x = vector.transfer_read %a[%i], %pad : memref<?xf32>, vector<4xf32>
    %y = vector.transfer_read %b[%i], %pad : memref<?xf32>, vector<4xf32>
    %t = vector.fma %x, %y, %s : vector<4xf32>
    scf.yield %t : vector<4xf32>
  }
  %r = vector.reduction <add>, %lanes : vector<4xf32> into f32
  return %r : f32
}
