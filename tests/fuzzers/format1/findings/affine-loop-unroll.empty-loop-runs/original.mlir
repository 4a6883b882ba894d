// pipeline: builtin.module(func.func(affine-loop-unroll{unroll-up-to-factor=true}))
memref.global @g0 : memref<6xf32> = dense<[1.300000e+01, 4.400000e+01, 8.000000e+00, 1.900000e+01, 4.500000e+01, 4.900000e+01]>
func.func @f(%arg0: index) -> memref<6xf32> {
  %c0 = arith.constant 0 : index
  gpu.wait 
  %0 = memref.get_global @g0 : memref<6xf32>
  %memref, %asyncToken = gpu.alloc async () : memref<6xf32>
  %1 = gpu.memcpy async [%asyncToken] %memref, %0 : memref<6xf32>, memref<6xf32>
  gpu.wait [%1]
  %2 = affine.load %0[3] : memref<6xf32>
  %3 = affine.max affine_map<()[s0] -> (s0, 0)>()[%arg0]
  %4 = affine.min affine_map<()[s0] -> (s0, 4)>()[%3]
  affine.store %2, %memref[symbol(%4)] : memref<6xf32>
  %5:2 = affine.for %arg1 = %4 to min affine_map<()[s0] -> (s0 + 4, 10)>()[%4] iter_args(%arg2 = %memref, %arg3 = %0) -> (memref<6xf32>, memref<6xf32>) {
    memref.copy %memref, %0 : memref<6xf32> to memref<6xf32>
    %6 = affine.load %arg3[1] : memref<6xf32>
    %7 = affine.for %arg4 = 0 to affine_map<()[s0] -> (s0 - 1)>()[%arg0] iter_args(%arg5 = %6) -> (f32) {
      %8 = affine.load %arg2[%arg4] : memref<6xf32>
      affine.parallel (%arg6) = (0) to (min(%arg1 + %arg4 * 3 + 1, 3)) {
        %subview = memref.subview %memref[%c0] [3] [2] : memref<6xf32> to memref<3xf32, strided<[2], offset: ?>>
        %9 = affine.load %subview[%arg6] : memref<3xf32, strided<[2], offset: ?>>
        affine.store %9, %0[%arg6 + 1] : memref<6xf32>
      }
      affine.store %8, %arg3[%arg4 + 1] : memref<6xf32>
      affine.yield %arg5 : f32
    }
    affine.store %7, %arg3[5] : memref<6xf32>
    affine.yield %0, %memref : memref<6xf32>, memref<6xf32>
  }
  return %memref : memref<6xf32>
}
