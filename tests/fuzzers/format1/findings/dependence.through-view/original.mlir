// subject: dependence
func.func @f(%arg0: memref<8x24xf32>, %arg1: memref<8x24xf32>, %arg2: index, %arg3: index, %arg4: index, %arg5: memref<1x9xf32>, %arg6: memref<1x9xf32>, %arg7: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = affine.for %arg8 = max affine_map<(d0) -> (-1, d0 * 4 - 3)>(%arg2) to min affine_map<(d0) -> (6, d0 + 10)>(%arg4) iter_args(%arg9 = %arg0) -> (memref<8x24xf32>) {
    affine.for %arg10 = 0 to 6 {
      %1 = arith.cmpi uge, %arg10, %c1 : index
      %2 = scf.if %1 -> (memref<1x9xf32>) {
        scf.yield %arg5 : memref<1x9xf32>
      } else {
        scf.yield %arg6 : memref<1x9xf32>
      }
      %3 = affine.apply affine_map<(d0) -> (d0 + 1)>(%arg10)
      %4 = memref.load %arg6[%c0, %3] : memref<1x9xf32>
      %5 = affine.apply affine_map<(d0) -> (d0 + 2)>(%arg8)
      %6 = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%arg10, %3)
      %7 = memref.load %arg9[%5, %6] : memref<8x24xf32>
      %8 = arith.addf %7, %7 : f32
      %9 = arith.subf %4, %8 : f32
      affine.store %9, %2[0, 0] : memref<1x9xf32>
      %10 = affine.load %arg5[0, %arg10] : memref<1x9xf32>
      %11 = affine.apply affine_map<(d0) -> (d0 + 1)>(%3)
      memref.store %10, %arg1[%5, %11] : memref<8x24xf32>
      %12 = memref.load %arg6[%c0, %c0] : memref<1x9xf32>
      %13 = arith.negf %12 : f32
      %14 = affine.load %2[0, %arg10] : memref<1x9xf32>
      %15 = arith.subf %13, %14 : f32
      memref.store %15, %arg5[%c0, %arg10] : memref<1x9xf32>
      %16 = affine.load %2[0, %arg10] : memref<1x9xf32>
      %17 = affine.load %2[0, 0] : memref<1x9xf32>
      %18 = arith.addf %arg7, %17 : f32
      %19 = arith.mulf %16, %18 : f32
      memref.store %19, %arg5[%c0, %c0] : memref<1x9xf32>
    }
    affine.yield %arg1 : memref<8x24xf32>
  }
  return
}
