// Programs such as users write, for passes_test.cc.
memref.global "private" constant @w : memref<4xf32> = dense<[0.1, 0.2, 0.3, 0.4]>
memref.global "private" @bias : memref<f32> = dense<0.5>
memref.global @count : memref<i32> = dense<0>
func.func private @fill(memref<8xf32>)
func.func private @use(memref<8xf32>) -> i32
func.func private @sq(%x: f32) -> f32 {
  %r = arith.mulf %x, %x : f32
  return %r : f32
}
func.func @softmax(%A: memref<4x8xf32>, %B: memref<4x8xf32>) {
  %ninf = arith.constant 0xFF800000 : f32
  %z = arith.constant 0.0 : f32
  affine.for %i = 0 to 4 {
    %m = affine.for %j = 0 to 8 iter_args(%a = %ninf) -> f32 {
      %v = affine.load %A[%i, %j] : memref<4x8xf32>
      %n = arith.maxnumf %a, %v : f32
      affine.yield %n : f32
    }
    %t = memref.alloc() : memref<8xf32>
    %s = affine.for %j = 0 to 8 iter_args(%a = %z) -> f32 {
      %v = affine.load %A[%i, %j] : memref<4x8xf32>
      %d = arith.subf %v, %m : f32
      %e = math.exp %d : f32
      affine.store %e, %t[%j] : memref<8xf32>
      %n = arith.addf %a, %e : f32
      affine.yield %n : f32
    }
    affine.for %j = 0 to 8 {
      %e = affine.load %t[%j] : memref<8xf32>
      %q = arith.divf %e, %s : f32
      affine.store %q, %B[%i, %j] : memref<4x8xf32>
    }
  }
  return
}
func.func @layernorm(%A: memref<?xf32>, %B: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %A, %c0 : memref<?xf32>
  %ni = arith.index_cast %n : index to i32
  %nf = arith.sitofp %ni : i32 to f32
  %z = arith.constant 0.0 : f32
  %s = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%z) -> f32 {
    %v = memref.load %A[%i] : memref<?xf32>
    scf.reduce(%v : f32) {
    ^bb0(%a: f32, %b: f32):
      %r = arith.addf %a, %b : f32
      scf.reduce.return %r : f32
    }
  }
  %mean = arith.divf %s, %nf : f32
  %var = scf.for %i = %c0 to %n step %c1 iter_args(%a = %z) -> f32 {
    %v = memref.load %A[%i] : memref<?xf32>
    %d = arith.subf %v, %mean : f32
    %q = func.call @sq(%d) : (f32) -> f32
    %r = arith.addf %a, %q fastmath<fast> : f32
    scf.yield %r : f32
  }
  scf.for %i = %c0 to %n step %c1 {
    %eps = arith.constant 1.0e-5 : f32
    %vn = arith.divf %var, %nf : f32
    %ve = arith.addf %vn, %eps : f32
    %rs = math.rsqrt %ve : f32
    %v = memref.load %A[%i] : memref<?xf32>
    %d = arith.subf %v, %mean : f32
    %o = arith.mulf %d, %rs : f32
    %g = memref.get_global @bias : memref<f32>
    %b = memref.load %g[] : memref<f32>
    %p = arith.addf %o, %b : f32
    memref.store %p, %B[%i] : memref<?xf32>
  }
  return
}
func.func @relu(%A: memref<16xf32>, %x: f32) -> (f32, bf16) {
  %z = arith.constant 0.0 : f32
  affine.for %i = 0 to 16 {
    %v = affine.load %A[%i] : memref<16xf32>
    %r = arith.maxnumf %v, %z : f32
    %six = arith.constant 6.0 : f32
    %s = arith.minnumf %r, %six : f32
    affine.store %s, %A[%i] : memref<16xf32>
  }
  %y = arith.minnumf %z, %x : f32
  %h = arith.truncf %x : f32 to bf16
  return %y, %h : f32, bf16
}
func.func @argmax(%A: memref<8xf32>) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %f = memref.load %A[%c0] : memref<8xf32>
  %r:2 = scf.for %i = %c1 to %c8 step %c1 iter_args(%b = %f, %k = %c0) -> (f32, index) {
    %v = memref.load %A[%i] : memref<8xf32>
    %c = arith.cmpf ogt, %v, %b : f32
    %p:2 = scf.if %c -> (f32, index) { scf.yield %v, %i : f32, index } else { scf.yield %b, %k : f32, index }
    scf.yield %p#0, %p#1 : f32, index
  }
  vector.print str "best\n"
  vector.print %r#0 : f32
  return %r#1 : index
}
func.func @external(%c: i1, %d: i32, %n: index) -> (i32, memref<8xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %a = memref.alloc() : memref<8xf32>
  func.call @fill(%a) : (memref<8xf32>) -> ()
  %b = scf.if %c -> memref<8xf32> {
    %t = memref.alloc() : memref<8xf32>
    memref.copy %a, %t : memref<8xf32> to memref<8xf32>
    scf.yield %t : memref<8xf32>
  } else { scf.yield %a : memref<8xf32> }
  %ok = arith.cmpi sgt, %d, %zero : i32
  cf.assert %ok, "positive"
  %w = memref.get_global @w : memref<4xf32>
  %w1 = memref.load %w[%c1] : memref<4xf32>
  memref.store %w1, %b[%c0] : memref<8xf32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %zero) -> i32 {
    %g = memref.get_global @count : memref<i32>
    %k = memref.load %g[] : memref<i32>
    %u = func.call @use(%b) : (memref<8xf32>) -> i32
    %q = arith.ceildivsi %u, %d : i32
    %x = arith.addi %q, %k : i32
    %y = arith.addi %x, %s : i32
    scf.yield %y : i32
  }
  return %r, %b : i32, memref<8xf32>
}
func.func @passthrough(%A: memref<8xf32>, %c: i1, %n: index) -> memref<8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %A) -> memref<8xf32> {
    %t = memref.alloc() : memref<8xf32>
    memref.copy %s, %t : memref<8xf32> to memref<8xf32>
    %u = arith.select %c, %t, %s : memref<8xf32>
    scf.yield %u : memref<8xf32>
  }
  return %r : memref<8xf32>
}
func.func @tiled(%A: memref<8xi32>, %x: index, %y: index, %n: index, %m: i8, %st: i8) -> i32 {
  %t = memref.alloca() : memref<8xi32, affine_map<(i) -> (i floordiv 4, i mod 4)>>
  affine.for %i = 0 to 8 {
    %v = affine.load %A[%i] : memref<8xi32>
    affine.store %v, %t[%i] : memref<8xi32, affine_map<(i) -> (i floordiv 4, i mod 4)>>
  }
  affine.for %i = 0 to %n {
    %l = affine.linearize_index disjoint [%x, %y] by (2, 4) : index
    %B = memref.assume_alignment %A, 64 : memref<8xi32>
    %v = memref.load %B[%l] : memref<8xi32>
    affine.store %v, %A[0] : memref<8xi32>
  }
  %z = arith.constant 0 : i8
  scf.for %i = %z to %m step %st : i8 { vector.print %i : i8 }
  %r = affine.load %t[5] : memref<8xi32, affine_map<(i) -> (i floordiv 4, i mod 4)>>
  return %r : i32
}
