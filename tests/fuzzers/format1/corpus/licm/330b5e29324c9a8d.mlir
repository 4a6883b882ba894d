// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
func.func @f(%arg0: memref<13xi32>, %arg1: index, %arg2: memref<3xi32>, %arg3: memref<3xi32>, %arg4: memref<5xi32>, %arg5: i32) {
  %c3 = arith.constant 3 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c0 = arith.constant 0 : index
  %0 = arith.maxsi %arg1, %c0 : index
  %1 = arith.minsi %0, %c2 : index
  %2 = arith.maxsi %arg1, %c0 : index
  %3 = arith.minsi %2, %c1 : index
  %4 = arith.maxsi %arg1, %c0 : index
  %5 = arith.minsi %4, %c3 : index
  affine.for %arg6 = 2 to 3 {
    %6 = affine.load %arg0[%arg6 + symbol(%1) - 1] : memref<13xi32>
    %7 = affine.load %arg2[symbol(%1)] : memref<3xi32>
    %8 = arith.addi %7, %7 : i32
    %9 = arith.addi %6, %8 : i32
    affine.store %9, %arg3[symbol(%3) + 1] : memref<3xi32>
    %10 = affine.vector_load %arg0[symbol(%1)] : memref<13xi32>, vector<3xi32>
    affine.vector_store %10, %arg4[%arg6] : memref<5xi32>, vector<3xi32>
    memref.alloca_scope  {
      affine.for %arg7 = 0 to 3 {
        %11:2 = scf.while (%arg8 = %c0, %arg9 = %arg5) : (index, i32) -> (index, i32) {
          %13 = arith.cmpi slt, %arg8, %5 : index
          scf.condition(%13) %arg8, %arg9 : index, i32
        } do {
        ^bb0(%arg8: index, %arg9: i32):
          %13 = affine.load %arg3[symbol(%1)] : memref<3xi32>
          %14 = arith.addi %arg8, %c1 : index
          scf.yield %14, %13 : index, i32
        }
        %12 = arith.index_cast %11#0 : index to i32
        affine.store %12, %arg2[%arg6 - 2] : memref<3xi32>
        affine.store %11#1, %arg0[symbol(%1) + symbol(%3)] : memref<13xi32>
      }
    }
  }
  return
}
