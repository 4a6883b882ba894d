// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
func.func @f(%arg0: memref<20xf32>, %arg1: index, %arg2: index) -> f32 {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %0 = arith.maxsi %arg1, %c0 : index
  %1 = arith.minsi %0, %c1 : index
  %2 = affine.apply affine_map<(d0) -> ((-d0 + 1) floordiv 3)>(%1)
  %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [%2], sizes: [10], strides: [2] : memref<20xf32> to memref<10xf32, strided<[2], offset: ?>>
  %3 = arith.index_cast %arg2 : index to i32
  %4 = arith.sitofp %3 : i32 to f32
  %5 = affine.for %arg3 = 2 to %arg1 iter_args(%arg4 = %4) -> (f32) {
    %12 = affine.load %reinterpret_cast[%arg3] : memref<10xf32, strided<[2], offset: ?>>
    affine.store %12, %arg0[%arg3 - 1] : memref<20xf32>
    %13 = affine.load %reinterpret_cast[-symbol(%1) + 2] : memref<10xf32, strided<[2], offset: ?>>
    %14 = affine.load %arg0[%arg3 * 3] : memref<20xf32>
    %15 = arith.divf %13, %14 : f32
    affine.store %15, %arg0[symbol(%1) + symbol(%2) * 2] : memref<20xf32>
    %16 = affine.load %arg0[symbol(%1) + 2] : memref<20xf32>
    %17 = arith.cmpf ule, %14, %16 : f32
    %18 = arith.select %17, %14, %16 : f32
    affine.yield %18 : f32
  }
  %subview = memref.subview %reinterpret_cast[3] [5] [1] : memref<10xf32, strided<[2], offset: ?>> to memref<5xf32, strided<[2], offset: ?>>
  %6 = affine.max affine_map<()[s0] -> (s0, 0)>()[%arg1]
  %7 = affine.min affine_map<()[s0] -> (s0, 5)>()[%6]
  %8 = affine.for %arg3 = -1 to %7 step 3 iter_args(%arg4 = %c0) -> (index) {
    %12 = arith.index_cast %arg4 : index to i32
    %13 = arith.sitofp %12 : i32 to f32
    affine.store %13, %subview[(symbol(%2) + 1) mod 3 + symbol(%2) + 1] : memref<5xf32, strided<[2], offset: ?>>
    affine.yield %arg3 : index
  }
  %9 = affine.apply affine_map<()[s0] -> (s0 mod 4)>()[%1]
  %subview_0 = memref.subview %reinterpret_cast[%9] [3] [1] : memref<10xf32, strided<[2], offset: ?>> to memref<3xf32, strided<[2], offset: ?>>
  %10 = arith.index_cast %8 : index to i32
  %11 = arith.sitofp %10 : i32 to f32
  affine.store %11, %subview_0[symbol(%2) + symbol(%9) + 1] : memref<3xf32, strided<[2], offset: ?>>
  return %5 : f32
}
