// Kernels as a C front end emits them: i32 sizes, a dynamic first dimension, scalars in memory.
module attributes {llvm.target_triple = "x86_64-unknown-linux-gnu", frontend.cpu = "x86-64"} {
  func.func @gemm(%ni: i32, %nj: i32, %nk: i32, %alpha: f64, %beta: f64, %C: memref<?x1100xf64>,
                  %A: memref<?x1200xf64>, %B: memref<?x1100xf64>)
      attributes {llvm.linkage = #llvm.linkage<external>} {
    %0 = arith.index_cast %nj : i32 to index
    %1 = arith.index_cast %nk : i32 to index
    %2 = arith.index_cast %ni : i32 to index
    affine.for %i = 0 to %2 {
      affine.for %j = 0 to %0 {
        %c = affine.load %C[%i, %j] : memref<?x1100xf64>
        %s = arith.mulf %c, %beta : f64
        affine.store %s, %C[%i, %j] : memref<?x1100xf64>
      }
      affine.for %k = 0 to %1 {
        affine.for %j = 0 to %0 {
          %a = affine.load %A[%i, %k] : memref<?x1200xf64>
          %p = arith.mulf %alpha, %a : f64
          %b = affine.load %B[%k, %j] : memref<?x1100xf64>
          %q = arith.mulf %p, %b : f64
          %c = affine.load %C[%i, %j] : memref<?x1100xf64>
          %s = arith.addf %c, %q : f64
          affine.store %s, %C[%i, %j] : memref<?x1100xf64>
        }
      }
    }
    return
  }

  func.func @mvt(%n: i32, %x1: memref<?xf64>, %x2: memref<?xf64>, %y1: memref<?xf64>,
                 %y2: memref<?xf64>, %A: memref<?x2000xf64>) {
    %0 = arith.index_cast %n : i32 to index
    affine.for %i = 0 to %0 {
      affine.for %j = 0 to %0 {
        %x = affine.load %x1[%i] : memref<?xf64>
        %a = affine.load %A[%i, %j] : memref<?x2000xf64>
        %y = affine.load %y1[%j] : memref<?xf64>
        %p = arith.mulf %a, %y : f64
        %s = arith.addf %x, %p : f64
        affine.store %s, %x1[%i] : memref<?xf64>
      }
    }
    affine.for %i = 0 to %0 {
      affine.for %j = 0 to %0 {
        %x = affine.load %x2[%i] : memref<?xf64>
        %a = affine.load %A[%j, %i] : memref<?x2000xf64>
        %y = affine.load %y2[%j] : memref<?xf64>
        %p = arith.mulf %a, %y : f64
        %s = arith.addf %x, %p : f64
        affine.store %s, %x2[%i] : memref<?xf64>
      }
    }
    return
  }

  func.func @cholesky(%n: i32, %A: memref<?x2000xf64>) {
    %0 = arith.index_cast %n : i32 to index
    affine.for %i = 0 to %0 {
      affine.for %j = 0 to affine_map<(d0) -> (d0)>(%i) {
        affine.for %k = 0 to affine_map<(d0) -> (d0)>(%j) {
          %a = affine.load %A[%i, %k] : memref<?x2000xf64>
          %b = affine.load %A[%j, %k] : memref<?x2000xf64>
          %p = arith.mulf %a, %b : f64
          %c = affine.load %A[%i, %j] : memref<?x2000xf64>
          %s = arith.subf %c, %p : f64
          affine.store %s, %A[%i, %j] : memref<?x2000xf64>
        }
        %d = affine.load %A[%j, %j] : memref<?x2000xf64>
        %c = affine.load %A[%i, %j] : memref<?x2000xf64>
        %q = arith.divf %c, %d : f64
        affine.store %q, %A[%i, %j] : memref<?x2000xf64>
      }
      affine.for %k = 0 to affine_map<(d0) -> (d0)>(%i) {
        %a = affine.load %A[%i, %k] : memref<?x2000xf64>
        %p = arith.mulf %a, %a : f64
        %c = affine.load %A[%i, %i] : memref<?x2000xf64>
        %s = arith.subf %c, %p : f64
        affine.store %s, %A[%i, %i] : memref<?x2000xf64>
      }
      %d = affine.load %A[%i, %i] : memref<?x2000xf64>
      %r = math.sqrt %d : f64
      affine.store %r, %A[%i, %i] : memref<?x2000xf64>
    }
    return
  }

  func.func @durbin(%n: i32, %r: memref<?xf64>, %y: memref<?xf64>) {
    %zero = arith.constant 0.0 : f64
    %one = arith.constant 1.0 : f64
    %0 = arith.index_cast %n : i32 to index
    %sum = memref.alloca() : memref<f64>
    %undef = llvm.mlir.undef : f64
    affine.store %undef, %sum[] : memref<f64>
    %z = memref.alloca() : memref<2000xf64>
    %r0 = affine.load %r[0] : memref<?xf64>
    %first = arith.negf %r0 : f64
    affine.store %first, %y[0] : memref<?xf64>
    %last:2 = affine.for %k = 1 to %0 iter_args(%alpha = %first, %beta = %one) -> (f64, f64) {
      %square = arith.mulf %alpha, %alpha : f64
      %rest = arith.subf %one, %square : f64
      %nextBeta = arith.mulf %rest, %beta : f64
      affine.store %zero, %sum[] : memref<f64>
      affine.for %i = 0 to affine_map<(d0) -> (d0)>(%k) {
        %a = affine.load %r[%k - %i - 1] : memref<?xf64>
        %b = affine.load %y[%i] : memref<?xf64>
        %p = arith.mulf %a, %b : f64
        %s = affine.load %sum[] : memref<f64>
        %t = arith.addf %s, %p : f64
        affine.store %t, %sum[] : memref<f64>
      }
      %rk = affine.load %r[%k] : memref<?xf64>
      %s = affine.load %sum[] : memref<f64>
      %t = arith.addf %rk, %s : f64
      %u = arith.negf %t : f64
      %nextAlpha = arith.divf %u, %nextBeta : f64
      affine.for %i = 0 to affine_map<(d0) -> (d0)>(%k) {
        %a = affine.load %y[%i] : memref<?xf64>
        %b = affine.load %y[%k - %i - 1] : memref<?xf64>
        %p = arith.mulf %nextAlpha, %b : f64
        %q = arith.addf %a, %p : f64
        affine.store %q, %z[%i] : memref<2000xf64>
      }
      affine.for %i = 0 to affine_map<(d0) -> (d0)>(%k) {
        %a = affine.load %z[%i] : memref<2000xf64>
        affine.store %a, %y[%i] : memref<?xf64>
      }
      affine.store %nextAlpha, %y[%k] : memref<?xf64>
      affine.yield %nextAlpha, %nextBeta : f64, f64
    }
    return
  }

  func.func @doitgen(%nr: i32, %nq: i32, %np: i32, %A: memref<?x140x160xf64>,
                     %C4: memref<?x160xf64>, %sum: memref<?xf64>) {
    %zero = arith.constant 0.0 : f64
    %0 = arith.index_cast %nq : i32 to index
    %1 = arith.index_cast %np : i32 to index
    %2 = arith.index_cast %nr : i32 to index
    affine.for %r = 0 to %2 {
      affine.for %q = 0 to %0 {
        affine.for %p = 0 to %1 {
          affine.store %zero, %sum[%p] : memref<?xf64>
          affine.for %s = 0 to %1 {
            %a = affine.load %A[%r, %q, %s] : memref<?x140x160xf64>
            %c = affine.load %C4[%s, %p] : memref<?x160xf64>
            %m = arith.mulf %a, %c : f64
            %t = affine.load %sum[%p] : memref<?xf64>
            %u = arith.addf %t, %m : f64
            affine.store %u, %sum[%p] : memref<?xf64>
          }
        }
        affine.for %p = 0 to %1 {
          %t = affine.load %sum[%p] : memref<?xf64>
          affine.store %t, %A[%r, %q, %p] : memref<?x140x160xf64>
        }
      }
    }
    return
  }
}
