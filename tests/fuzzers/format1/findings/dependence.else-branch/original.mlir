// subject: dependence
func.func @f(%arg0: index, %arg1: index, %arg2: memref<1x?xi32>, %arg3: memref<?xi32>, %arg4: memref<?xi32>, %arg5: memref<?xi32>, %arg6: index) {
  %c-2_i32 = arith.constant -2 : i32
  %c1 = arith.constant 1 : index
  %0 = affine.apply affine_map<(d0) -> (d0 mod 3 + 1)>(%arg0)
  affine.for %arg7 = 0 to %0 {
    affine.if affine_set<(d0) : (d0 >= 0)>(%arg7) {
      affine.if affine_set<(d0)[s0] : (d0 + s0 ceildiv 2 >= 0, d0 + 1 >= 0)>(%arg7)[%arg1] {
        %6 = arith.index_cast %arg7 : index to i32
        %7 = arith.index_cast %arg7 : index to i32
        %8 = arith.subi %6, %7 : i32
        affine.store %8, %arg2[0, 0] : memref<1x?xi32>
        %9 = affine.if affine_set<(d0) : (-d0 >= 0, d0 - 1 >= 0)>(%arg7) -> i32 {
          %11 = arith.index_cast %arg7 : index to i32
          affine.yield %11 : i32
        } else {
          %11 = affine.load %arg2[0, 0] : memref<1x?xi32>
          affine.yield %11 : i32
        }
        %dim = memref.dim %arg2, %c1 : memref<1x?xi32>
        %10 = arith.index_cast %arg7 : index to i32
        affine.store %10, %arg3[%arg7 ceildiv 3] : memref<?xi32>
        affine.store %9, %arg3[%arg7 ceildiv 3] : memref<?xi32>
      }
      %1 = affine.load %arg2[0, %arg7] : memref<1x?xi32>
      %2 = arith.remsi %1, %c-2_i32 : i32
      affine.store %2, %arg2[0, 1] : memref<1x?xi32>
      %3 = affine.load %arg4[0] : memref<?xi32>
      %4 = affine.load %arg3[%arg7 ceildiv 3] : memref<?xi32>
      %5 = arith.ori %3, %4 : i32
      affine.store %5, %arg5[(%arg7 floordiv 4 - 1) floordiv 4 + 2] : memref<?xi32>
    } else {
      %1 = affine.load %arg5[(%arg7 floordiv 4 - 1) floordiv 4 + 3] : memref<?xi32>
      affine.store %1, %arg2[0, %arg7] : memref<1x?xi32>
      %2 = affine.load %arg5[1] : memref<?xi32>
      affine.store %2, %arg2[0, %arg7] : memref<1x?xi32>
      %3 = affine.load %arg4[%arg7 mod 4] : memref<?xi32>
      %4 = affine.for %arg8 = max affine_map<(d0)[s0] -> (d0, s0 * 3 - 2)>(%arg7)[%arg0] to min affine_map<(d0, d1) -> (d0 + 1, (d0 * 3 + 3) ceildiv 2 + -d1 + 1 + 4)>(%arg7, %arg6) iter_args(%arg9 = %3) -> (i32) {
        affine.if affine_set<(d0, d1) : (d0 - 1 == 0, d1 - 2 == 0)>(%arg7, %arg8) {
          %7 = affine.load %arg2[0, (%arg8 + 2) mod 3 + %arg8 - 2] : memref<1x?xi32>
          affine.store %7, %arg5[1] : memref<?xi32>
        }
        %5 = affine.load %arg5[1] : memref<?xi32>
        %6 = arith.addi %arg9, %5 : i32
        affine.yield %6 : i32
      }
      affine.store %4, %arg5[0] : memref<?xi32>
    }
  }
  return
}
