// subject: effects
func.func @f(%arg0: memref<7x7xi32>, %arg1: i32, %arg2: i32, %arg3: memref<9xi32>) {
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %c-2_i32 = arith.constant -2 : i32
  %c3 = arith.constant 3 : index
  %c2 = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  affine.parallel (%arg4) = (0) to (7) {
    %0 = affine.linearize_index disjoint [%c0, %c2, %c0] by (%c3, 3, 3) : index
    %1:2 = affine.delinearize_index %0 into (9, 3) : index, index
    %2 = arith.divui %arg1, %c-2_i32 : i32
    %3 = affine.apply affine_map<()[s0] -> (s0)>()[%1#1]
    affine.store %2, %arg0[%arg4, -(((%arg4 * 2 + 1) mod 4 + symbol(%1#1) * 2 + 1) mod 4) + symbol(%3) + 4] : memref<7x7xi32>
    %4 = arith.ceildivui %arg2, %arg2 : i32
    affine.store %4, %arg0[%arg4, 3] : memref<7x7xi32>
    %5 = arith.index_cast %1#0 : index to i32
    affine.store %5, %arg0[%arg4, %arg4] : memref<7x7xi32>
  }
  affine.for %arg4 = -1 to 15 step 2 {
    %0 = affine.load %arg0[0, %arg4 mod 7] : memref<7x7xi32>
    affine.store %0, %arg3[%arg4 mod 9] : memref<9xi32>
    scf.for %arg5 = %c0 to %c7 step %c2 {
      scf.for %arg6 = %c0 to %c2 step %c1 {
        %1 = memref.load %arg0[%arg6, %arg6] : memref<7x7xi32>
        %2 = affine.load %arg0[0, %arg4 mod 7] : memref<7x7xi32>
        %3 = arith.xori %1, %2 : i32
        affine.store %3, %arg3[8] : memref<9xi32>
        affine.prefetch %arg0[0, 2], read, locality<0>, data : memref<7x7xi32>
      }
    }
  }
  affine.for %arg4 = 0 to 7 {
    %0:2 = affine.delinearize_index %c2 into (4, %c1) : index, index
    %1 = arith.floordivsi %arg2, %arg1 : i32
    affine.store %1, %arg3[symbol(%0#1)] : memref<9xi32>
    %2 = arith.index_cast %0#0 : index to i32
    affine.store %2, %arg3[0] : memref<9xi32>
  }
  return
}
