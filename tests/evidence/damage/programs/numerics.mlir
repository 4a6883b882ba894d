// Stencils, solvers and reductions.

memref.global "private" constant @taps : memref<3xf32> = dense<[0.25, 0.5, 0.25]>

func.func @padded_filter(%x: memref<10xf32>, %y: memref<10xf32>) {
  %zero = arith.constant 0.0 : f32
  %taps = memref.get_global @taps : memref<3xf32>
  affine.for %i = 0 to 10 {
    affine.store %zero, %y[%i] : memref<10xf32>
    affine.for %k = 0 to 3 {
      affine.if affine_set<(i, k) : (i + k - 1 >= 0, 10 - i - k >= 0)>(%i, %k) {
        %v = affine.load %x[%i + %k - 1] : memref<10xf32>
        %w = affine.load %taps[%k] : memref<3xf32>
        %s = affine.load %y[%i] : memref<10xf32>
        %p = arith.mulf %v, %w : f32
        %t = arith.addf %s, %p : f32
        affine.store %t, %y[%i] : memref<10xf32>
      }
    }
  }
  return
}

func.func @heat(%u: memref<?xf64>, %steps: index, %rate: f64) {
  %c0 = arith.constant 0 : index
  %two = arith.constant 2.0 : f64
  %n = memref.dim %u, %c0 : memref<?xf64>
  %old = memref.alloc(%n) {alignment = 64} : memref<?xf64>
  affine.for %t = 0 to %steps {
    memref.copy %u, %old : memref<?xf64> to memref<?xf64>
    affine.for %i = 1 to affine_map<()[n] -> (n - 1)>()[%n] {
      %l = affine.load %old[%i - 1] : memref<?xf64>
      %c = affine.load %old[%i] : memref<?xf64>
      %r = affine.load %old[%i + 1] : memref<?xf64>
      %sides = arith.addf %l, %r : f64
      %twice = arith.mulf %c, %two : f64
      %curve = arith.subf %sides, %twice : f64
      %next = math.fma %curve, %rate, %c : f64
      affine.store %next, %u[%i] : memref<?xf64>
    }
  }
  memref.dealloc %old : memref<?xf64>
  return
}

func.func @compensated_sum(%x: memref<9xf32>) -> f32 {
  %zero = arith.constant 0.0 : f32
  %r:2 = affine.for %i = 0 to 9 iter_args(%sum = %zero, %lost = %zero) -> (f32, f32) {
    %v = affine.load %x[%i] : memref<9xf32>
    %y = arith.subf %v, %lost : f32
    %t = arith.addf %sum, %y : f32
    %gained = arith.subf %t, %sum : f32
    %error = arith.subf %gained, %y : f32
    affine.yield %t, %error : f32, f32
  }
  return %r#0 : f32
}

func.func @horner(%c: memref<6xf64>, %x: f64) -> f64 {
  %zero = arith.constant 0.0 : f64
  %r = affine.for %i = 0 to 6 iter_args(%p = %zero) -> f64 {
    %k = affine.load %c[5 - %i] : memref<6xf64>
    %m = arith.mulf %p, %x fastmath<fast> : f64
    %s = arith.addf %m, %k fastmath<fast> : f64
    affine.yield %s : f64
  }
  return %r : f64
}

func.func @newton_root(%a: f32) -> f32 {
  %half = arith.constant 0.5 : f32
  %one = arith.constant 1.0 : f32
  %close = arith.constant 1.0e-3 : f32
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %most = arith.constant 12 : i32
  %r:2 = scf.while (%x = %one, %k = %c0) : (f32, i32) -> (f32, i32) {
    %square = arith.mulf %x, %x : f32
    %miss = arith.subf %square, %a : f32
    %size = math.absf %miss : f32
    %far = arith.cmpf ogt, %size, %close : f32
    %early = arith.cmpi slt, %k, %most : i32
    %again = arith.andi %far, %early : i1
    scf.condition(%again) %x, %k : f32, i32
  } do {
  ^body(%x: f32, %k: i32):
    %q = arith.divf %a, %x : f32
    %s = arith.addf %x, %q : f32
    %next = arith.mulf %s, %half : f32
    %l = arith.addi %k, %c1 : i32
    scf.yield %next, %l : f32, i32
  }
  return %r#0 : f32
}

func.func @norm_and_range(%x: memref<4x5xf32>, %k: memref<4x5xi32>) -> (f32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c5 = arith.constant 5 : index
  %zero = arith.constant 0.0 : f32
  %none = arith.constant 0 : i32
  %r:2 = scf.parallel (%i, %j) = (%c0, %c0) to (%c4, %c5) step (%c1, %c1) init (%zero, %none) -> (f32, i32) {
    %v = memref.load %x[%i, %j] : memref<4x5xf32>
    %w = memref.load %k[%i, %j] : memref<4x5xi32>
    %square = arith.mulf %v, %v : f32
    scf.reduce(%square, %w : f32, i32) {
    ^add(%a: f32, %b: f32):
      %s = arith.addf %a, %b : f32
      scf.reduce.return %s : f32
    }, {
    ^max(%a: i32, %b: i32):
      %m = arith.maxsi %a, %b : i32
      scf.reduce.return %m : i32
    }
  }
  %norm = math.sqrt %r#0 : f32
  return %norm, %r#1 : f32, i32
}

func.func @sparse_matvec(%starts: memref<4xindex>, %columns: memref<12xindex>, %values: memref<12xf32>,
                         %x: memref<12xf32>, %y: memref<3xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0.0 : f32
  scf.for %i = %c0 to %c3 step %c1 {
    %next = arith.addi %i, %c1 : index
    %from = memref.load %starts[%i] : memref<4xindex>
    %to = memref.load %starts[%next] : memref<4xindex>
    %sum = scf.for %p = %from to %to step %c1 iter_args(%s = %zero) -> f32 {
      %j = memref.load %columns[%p] : memref<12xindex>
      %a = memref.load %values[%p] : memref<12xf32>
      %b = memref.load %x[%j] : memref<12xf32>
      %t = math.fma %a, %b, %s : f32
      scf.yield %t : f32
    }
    memref.store %sum, %y[%i] : memref<3xf32>
  }
  return
}

func.func @transposed_block(%a: memref<6x8xf32, strided<[10, 1], offset: 2>>, %row: index) -> memref<4x3xf32> {
  %block = memref.subview %a[%row, 1] [3, 4] [1, 2]
      : memref<6x8xf32, strided<[10, 1], offset: 2>> to memref<3x4xf32, strided<[10, 2], offset: ?>>
  %out = memref.alloc() : memref<4x3xf32>
  affine.for %i = 0 to 3 {
    affine.for %j = 0 to 4 {
      %v = affine.load %block[%i, %j] : memref<3x4xf32, strided<[10, 2], offset: ?>>
      affine.store %v, %out[%j, %i] : memref<4x3xf32>
    }
  }
  return %out : memref<4x3xf32>
}
