// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-unroll))' --mlir-print-local-scope -o %t
// RUN: not FileCheck %s --check-prefix=WRONG < %t

// Any output but this one passes. Check for the right one once there is a fix.
// WRONG{LITERAL}: func.func @f(%arg0: index, %arg1: memref<1xi32>) {
// WRONG-NEXT{LITERAL}:   %memref, %asyncToken = gpu.alloc async () : memref<1xi32>
// WRONG-NEXT{LITERAL}:   gpu.wait [%asyncToken]
// WRONG-NEXT{LITERAL}:   %0 = affine.min affine_map<() -> (0)>()
// WRONG-NEXT{LITERAL}:   affine.for %arg2 = 0 to affine_map<()[s0] -> ((s0 floordiv 4) * 4)>()[%arg0] step 4 {
// WRONG-NEXT{LITERAL}:     %1 = affine.load %arg1[%arg2] : memref<1xi32>
// WRONG-NEXT{LITERAL}:     %2 = affine.apply affine_map<(d0) -> (d0 + 1)>(%arg2)
// WRONG-NEXT{LITERAL}:     %3 = affine.load %arg1[%2] : memref<1xi32>
// WRONG-NEXT{LITERAL}:     %4 = affine.apply affine_map<(d0) -> (d0 + 2)>(%arg2)
// WRONG-NEXT{LITERAL}:     %5 = affine.load %arg1[%4] : memref<1xi32>
// WRONG-NEXT{LITERAL}:     %6 = affine.apply affine_map<(d0) -> (d0 + 3)>(%arg2)
// WRONG-NEXT{LITERAL}:     %7 = affine.load %arg1[%6] : memref<1xi32>
// WRONG-NEXT{LITERAL}:   }
// WRONG-NEXT{LITERAL}:   affine.for %arg2 = affine_map<()[s0] -> ((s0 floordiv 4) * 4)>()[%arg0] to %arg0 {
// WRONG-NEXT{LITERAL}:     %1 = affine.load %arg1[%arg2] : memref<1xi32>
// WRONG-NEXT{LITERAL}:   }
// WRONG-NEXT{LITERAL}:   return
// WRONG-NEXT{LITERAL}: }

func.func @f(%arg0: index, %arg1: memref<1xi32>) {
  %memref, %asyncToken = gpu.alloc async () : memref<1xi32>
  gpu.wait [%asyncToken]
  %0 = affine.min affine_map<() -> (0)>()
  affine.for %arg2 = 0 to %arg0 {
    %1 = affine.load %arg1[%arg2] : memref<1xi32>
  }
  return
}
