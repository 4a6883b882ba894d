// Kernels as a C front end emits them before it raises their loops: scf, and subscripts in i32.
func.func @row_sums(%m: i32, %n: i32, %A: memref<?x1024xf64>, %sums: memref<?xf64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f64
  %sum = memref.alloca() : memref<f64>
  %undef = llvm.mlir.undef : f64
  memref.store %undef, %sum[] : memref<f64>
  %0 = arith.index_cast %m : i32 to index
  scf.for %i = %c0 to %0 step %c1 {
    memref.store %zero, %sum[] : memref<f64>
    %1 = arith.index_cast %n : i32 to index
    scf.for %j = %c0 to %1 step %c1 {
      %a = memref.load %A[%i, %j] : memref<?x1024xf64>
      %s = memref.load %sum[] : memref<f64>
      %t = arith.addf %s, %a : f64
      memref.store %t, %sum[] : memref<f64>
    }
    %s = memref.load %sum[] : memref<f64>
    memref.store %s, %sums[%i] : memref<?xf64>
  }
  return
}

func.func @clipped_gradient(%n: i32, %limit: f64, %A: memref<?x1024xf64>, %B: memref<?x1024xf64>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %one = arith.constant 1 : i32
  %minus_one = arith.constant -1 : i32
  %0 = arith.addi %n, %minus_one : i32
  %1 = arith.index_cast %0 : i32 to index
  scf.for %i = %c1 to %1 step %c1 {
    %row = arith.index_cast %i : index to i32
    scf.for %j = %c1 to %1 step %c2 {
      %2 = arith.addi %row, %minus_one : i32
      %3 = arith.index_cast %2 : i32 to index
      %4 = arith.addi %row, %one overflow<nsw> : i32
      %5 = arith.index_cast %4 : i32 to index
      %above = memref.load %A[%3, %j] : memref<?x1024xf64>
      %below = memref.load %A[%5, %j] : memref<?x1024xf64>
      %d = arith.subf %below, %above : f64
      %isSmall = arith.cmpf olt, %d, %limit : f64
      scf.if %isSmall {
        memref.store %d, %B[%i, %j] : memref<?x1024xf64>
      }
    }
  }
  return
}
