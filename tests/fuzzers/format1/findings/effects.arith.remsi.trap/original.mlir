// subject: effects
func.func @f(%arg0: memref<12xi32>, %arg1: memref<8xi32>, %arg2: i32, %arg3: memref<2xi32>, %arg4: index, %arg5: memref<5xi32>) {
  %0 = affine.vector_load %arg0[2] : memref<12xi32>, vector<2xi32>
  %1 = affine.vector_load %arg1[0] : memref<8xi32>, vector<2xi32>
  %2 = arith.addi %0, %1 : vector<2xi32>
  affine.vector_store %2, %arg1[0] : memref<8xi32>, vector<2xi32>
  affine.for %arg6 = 0 to 3 step 2 {
    %11 = arith.remsi %arg2, %arg2 : i32
    affine.store %11, %arg3[0] : memref<2xi32>
    %12 = affine.load %arg1[-%arg6 + 4] : memref<8xi32>
    affine.store %12, %arg3[0] : memref<2xi32>
  }
  %3 = affine.max affine_map<()[s0] -> (s0, 0)>()[%arg4]
  %4 = affine.min affine_map<()[s0] -> (s0, 2)>()[%3]
  %5 = affine.min affine_map<()[s0] -> ((s0 - 3) mod 2 + s0 * 2, 2)>()[%4]
  %6 = affine.load %arg0[symbol(%5)] : memref<12xi32>
  affine.store %6, %arg5[2] : memref<5xi32>
  %7 = affine.load %arg5[4] : memref<5xi32>
  %8 = affine.for %arg6 = 0 to 3 iter_args(%arg7 = %7) -> (i32) {
    %11 = arith.addi %arg7, %6 : i32
    affine.yield %11 : i32
  }
  %cast = memref.cast %arg0 : memref<12xi32> to memref<12xi32, strided<[?], offset: ?>>
  %9 = affine.load %arg5[3] : memref<5xi32>
  %10 = arith.subi %8, %9 : i32
  affine.store %10, %cast[0] : memref<12xi32, strided<[?], offset: ?>>
  affine.for %arg6 = 0 to 3 {
    %11 = arith.index_cast %arg6 : index to i32
    %12 = vector.broadcast %11 : i32 to vector<3xi32>
    %13 = affine.vector_load %arg0[%arg6 * 3] : memref<12xi32>, vector<3xi32>
    %14 = arith.xori %12, %13 : vector<3xi32>
    %15 = affine.vector_load %arg5[%arg6] : memref<5xi32>, vector<3xi32>
    %16 = arith.addi %14, %15 : vector<3xi32>
    affine.vector_store %16, %arg0[%arg6] : memref<12xi32>, vector<3xi32>
  }
  return
}
