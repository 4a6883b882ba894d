// Stencils, data mining and dynamic programming, as a C front end emits them.
#less_one = affine_map<()[s0] -> (s0 - 1)>
module {
  func.func @jacobi_2d(%steps: i32, %n: i32, %A: memref<?x1300xf64>, %B: memref<?x1300xf64>) {
    %weight = arith.constant 0.2 : f64
    %0 = arith.index_cast %n : i32 to index
    %1 = arith.index_cast %steps : i32 to index
    affine.for %t = 0 to %1 {
      affine.for %i = 1 to #less_one()[%0] {
        affine.for %j = 1 to #less_one()[%0] {
          %w = affine.load %A[%i, %j - 1] : memref<?x1300xf64>
          %s = affine.load %A[%i + 1, %j] : memref<?x1300xf64>
          %sum = arith.addf %w, %s : f64
          %mean = arith.mulf %sum, %weight : f64
          affine.store %mean, %B[%i, %j] : memref<?x1300xf64>
        }
      }
      affine.for %i = 1 to #less_one()[%0] {
        affine.for %j = 1 to #less_one()[%0] {
          %e = affine.load %B[%i, %j + 1] : memref<?x1300xf64>
          %s = affine.load %B[%i - 1, %j] : memref<?x1300xf64>
          %sum = arith.addf %e, %s : f64
          %mean = arith.mulf %sum, %weight : f64
          affine.store %mean, %A[%i, %j] : memref<?x1300xf64>
        }
      }
    }
    return
  }

  func.func @deviation(%m: i32, %n: i32, %count: f64, %data: memref<?x1200xf64>,
                       %mean: memref<?xf64>, %deviation: memref<?xf64>) {
    %zero = arith.constant 0.0 : f64
    %one = arith.constant 1.0 : f64
    %small = arith.constant 0.1 : f64
    %0 = arith.index_cast %n : i32 to index
    %1 = arith.index_cast %m : i32 to index
    affine.for %j = 0 to %1 {
      %total = affine.for %i = 0 to %0 iter_args(%sum = %zero) -> f64 {
        %x = affine.load %data[%i, %j] : memref<?x1200xf64>
        %next = arith.addf %sum, %x : f64
        affine.yield %next : f64
      }
      %average = arith.divf %total, %count : f64
      affine.store %average, %mean[%j] : memref<?xf64>
    }
    affine.for %j = 0 to %1 {
      %average = affine.load %mean[%j] : memref<?xf64>
      %total = affine.for %i = 0 to %0 iter_args(%sum = %zero) -> f64 {
        %x = affine.load %data[%i, %j] : memref<?x1200xf64>
        %d = arith.subf %x, %average : f64
        %square = arith.mulf %d, %d : f64
        %next = arith.addf %sum, %square : f64
        affine.yield %next : f64
      }
      %variance = arith.divf %total, %count : f64
      %root = math.sqrt %variance : f64
      %isSmall = arith.cmpf ole, %root, %small : f64
      %result = scf.if %isSmall -> f64 {
        scf.yield %one : f64
      } else {
        scf.yield %root : f64
      }
      affine.store %result, %deviation[%j] : memref<?xf64>
    }
    return
  }

  func.func @floyd_warshall(%n: i32, %path: memref<?x2800xi32>) {
    %0 = arith.index_cast %n : i32 to index
    affine.for %k = 0 to %0 {
      affine.for %i = 0 to %0 {
        affine.for %j = 0 to %0 {
          %direct = affine.load %path[%i, %j] : memref<?x2800xi32>
          %a = affine.load %path[%i, %k] : memref<?x2800xi32>
          %b = affine.load %path[%k, %j] : memref<?x2800xi32>
          %via = arith.addi %a, %b : i32
          %isShorter = arith.cmpi slt, %direct, %via : i32
          %best = arith.select %isShorter, %direct, %via : i32
          affine.store %best, %path[%i, %j] : memref<?x2800xi32>
        }
      }
    }
    return
  }

  func.func @smooth_backwards(%n: i32, %decay: f32, %signal: memref<?xf32>) -> i32 {
    %c0 = arith.constant 0 : i32
    %c1 = arith.constant 1 : i32
    %isEmpty = arith.cmpi sle, %n, %c0 : i32
    %0 = arith.index_cast %n : i32 to index
    cf.cond_br %isEmpty, ^done(%c1 : i32), ^work
  ^work:
    %negated = arith.negf %decay : f32
    %weight = math.exp %negated : f32
    affine.for %i = 1 to %0 {
      %later = affine.load %signal[symbol(%0) - %i] : memref<?xf32>
      %here = affine.load %signal[symbol(%0) - %i - 1] : memref<?xf32>
      %mixed = math.fma %later, %weight, %here : f32
      affine.store %mixed, %signal[symbol(%0) - %i - 1] : memref<?xf32>
    }
    cf.br ^done(%c0 : i32)
  ^done(%status: i32):
    return %status : i32
  }
}
