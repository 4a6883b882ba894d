// Integer algorithms, and code that talks to the world around it.

func.func @histogram(%pixels: memref<20xi8>, %bins: memref<8xi32>) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %five = arith.constant 5 : i8
  affine.for %b = 0 to 8 {
    affine.store %zero, %bins[%b] : memref<8xi32>
  }
  affine.for %i = 0 to 20 {
    %p = affine.load %pixels[%i] : memref<20xi8>
    %top = arith.shrui %p, %five : i8
    %b = arith.index_castui %top : i8 to index
    %old = memref.load %bins[%b] : memref<8xi32>
    %new = arith.addi %old, %one : i32
    memref.store %new, %bins[%b] : memref<8xi32>
  }
  return
}

func.func @binary_search(%keys: memref<?xi32>, %key: i32) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %keys, %c0 : memref<?xi32>
  cf.br ^test(%c0, %n : index, index)
^test(%low: index, %high: index):
  %open = arith.cmpi ult, %low, %high : index
  cf.cond_br %open, ^probe, ^done
^probe:
  %sum = arith.addi %low, %high : index
  %middle = arith.shrui %sum, %c1 : index
  %after = arith.addi %middle, %c1 : index
  %v = memref.load %keys[%middle] : memref<?xi32>
  %less = arith.cmpi slt, %v, %key : i32
  cf.cond_br %less, ^test(%after, %high : index, index), ^test(%low, %middle : index, index)
^done:
  return %low : index
}

func.func @bubble_sort(%a: memref<6xi32>) {
  affine.for %pass = 0 to 5 {
    affine.for %i = 0 to affine_map<(p) -> (5 - p)>(%pass) {
      %x = affine.load %a[%i] : memref<6xi32>
      %y = affine.load %a[%i + 1] : memref<6xi32>
      %wrong = arith.cmpi sgt, %x, %y : i32
      scf.if %wrong {
        affine.store %y, %a[%i] : memref<6xi32>
        affine.store %x, %a[%i + 1] : memref<6xi32>
      }
    }
  }
  return
}

func.func @crc(%bytes: memref<5xi8>) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %all = arith.constant -1 : i32
  %polynomial = arith.constant 0xEDB88320 : i32
  %r = affine.for %i = 0 to 5 iter_args(%crc = %all) -> i32 {
    %byte = affine.load %bytes[%i] : memref<5xi8>
    %wide = arith.extui %byte : i8 to i32
    %mixed = arith.xori %crc, %wide : i32
    %next = affine.for %bit = 0 to 8 iter_args(%c = %mixed) -> i32 {
      %low = arith.andi %c, %one : i32
      %mask = arith.subi %zero, %low : i32
      %term = arith.andi %polynomial, %mask : i32
      %shifted = arith.shrui %c, %one : i32
      %d = arith.xori %shifted, %term : i32
      affine.yield %d : i32
    }
    affine.yield %next : i32
  }
  %result = arith.xori %r, %all : i32
  return %result : i32
}

func.func @greatest_common_divisor(%a: i32, %b: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %done = arith.cmpi eq, %b, %zero : i32
  %r = scf.if %done -> i32 {
    %size = math.absi %a : i32
    scf.yield %size : i32
  } else {
    %rest = arith.remsi %a, %b : i32
    %g = func.call @greatest_common_divisor(%b, %rest) : (i32, i32) -> i32
    scf.yield %g : i32
  }
  return %r : i32
}

func.func @pack_nibbles(%x: memref<8xi8>, %packed: memref<4xi8>) -> i8 {
  %zero = arith.constant 0 : i8
  %four = arith.constant 4 : i8
  %mask = arith.constant 15 : i8
  %ones = affine.for %i = 0 to 4 iter_args(%s = %zero) -> i8 {
    %a = affine.load %x[%i * 2] : memref<8xi8>
    %b = affine.load %x[%i * 2 + 1] : memref<8xi8>
    %low = arith.andi %a, %mask : i8
    %high = arith.shli %b, %four : i8
    %both = arith.ori %low, %high : i8
    affine.store %both, %packed[%i] : memref<4xi8>
    %count = math.ctpop %both : i8
    %t = arith.addi %s, %count overflow<nsw, nuw> : i8
    affine.yield %t : i8
  }
  return %ones : i8
}

func.func @compact(%x: memref<?xi32>, %kept: memref<?xi32>, %least: i32) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %x, %c0 : memref<?xi32>
  %room = memref.dim %kept, %c0 : memref<?xi32>
  %fits = arith.cmpi ule, %n, %room : index
  cf.assert %fits, "the output is too short"
  %count = scf.for %i = %c0 to %n step %c1 iter_args(%k = %c0) -> index {
    %v = memref.load %x[%i] : memref<?xi32>
    %keeps = arith.cmpi sge, %v, %least : i32
    %next = scf.if %keeps -> index {
      memref.store %v, %kept[%k] : memref<?xi32>
      %l = arith.addi %k, %c1 : index
      scf.yield %l : index
    } else {
      scf.yield %k : index
    }
    scf.yield %next : index
  }
  return %count : index
}

func.func private @receive(memref<4xi32>) -> i32
func.func private @send(memref<4xi32>, i32)
func.func private @clock() -> i64
memref.global @packets : memref<i32> = dense<0>
memref.global "private" @key : memref<4xi32> = dense<[17, 3, 250, 96]>

func.func private @scramble(%buffer: memref<4xi32>, %salt: i32) {
  %key = memref.get_global @key : memref<4xi32>
  affine.for %i = 0 to 4 {
    %v = affine.load %buffer[%i] : memref<4xi32>
    %k = affine.load %key[%i] : memref<4xi32>
    %x = arith.xori %v, %k : i32
    %y = arith.addi %x, %salt : i32
    affine.store %y, %buffer[%i] : memref<4xi32>
  }
  return
}

func.func @relay(%n: index) -> i64 {
  %one = arith.constant 1 : i32
  %packets = memref.get_global @packets : memref<i32>
  %start = func.call @clock() : () -> i64
  affine.for %i = 0 to %n {
    memref.alloca_scope {
      %buffer = memref.alloca() : memref<4xi32>
      %port = func.call @receive(%buffer) : (memref<4xi32>) -> i32
      %old = memref.load %packets[] : memref<i32>
      %new = arith.addi %old, %one : i32
      memref.store %new, %packets[] : memref<i32>
      func.call @scramble(%buffer, %old) : (memref<4xi32>, i32) -> ()
      func.call @send(%buffer, %port) : (memref<4xi32>, i32) -> ()
    }
  }
  %end = func.call @clock() : () -> i64
  %spent = arith.subi %end, %start : i64
  vector.print str "done\n"
  vector.print %spent : i64
  return %spent : i64
}

func.func @grow(%old: memref<?xi32>, %filler: i32) -> memref<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %old, %c0 : memref<?xi32>
  %twice = arith.addi %n, %n : index
  %new = memref.alloc(%twice) : memref<?xi32>
  %front = memref.subview %new[0] [%n] [1] : memref<?xi32> to memref<?xi32, strided<[1]>>
  memref.copy %old, %front : memref<?xi32> to memref<?xi32, strided<[1]>>
  scf.for %i = %n to %twice step %c1 {
    memref.store %filler, %new[%i] : memref<?xi32>
  }
  memref.dealloc %old : memref<?xi32>
  return %new : memref<?xi32>
}

memref.global "private" @state : memref<i64> = dense<88172645463325252>

func.func @next_random() -> f64 {
  %c11 = arith.constant 11 : i64
  %factor = arith.constant 6364136223846793005 : i64
  %step = arith.constant 1 : i64
  %unit = arith.constant 1.1102230246251565e-16 : f64
  %state = memref.get_global @state : memref<i64>
  %old = memref.load %state[] : memref<i64>
  %product = arith.muli %old, %factor : i64
  %new = arith.addi %product, %step : i64
  memref.store %new, %state[] : memref<i64>
  %top = arith.shrui %new, %c11 : i64
  %real = arith.uitofp %top : i64 to f64
  %r = arith.mulf %real, %unit : f64
  return %r : f64
}
