// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-unroll{cleanup-unroll=true}))' --mlir-print-local-scope -o %t
// RUN: not FileCheck %s --check-prefix=WRONG < %t

// Any output but this one passes. Check for the right one once there is a fix.
// WRONG{LITERAL}: func.func @f(%arg0: memref<1xi32>, %arg1: i32) {
// WRONG-NEXT{LITERAL}:   %c0 = arith.constant 0 : index
// WRONG-NEXT{LITERAL}:   %c0_0 = arith.constant 0 : index
// WRONG-NEXT{LITERAL}:   %0 = arith.addi %arg1, %arg1 : i32
// WRONG-NEXT{LITERAL}:   %1 = affine.apply affine_map<(d0) -> (d0 + 1)>(%c0)
// WRONG-NEXT{LITERAL}:   %2 = arith.addi %arg1, %arg1 : i32
// WRONG-NEXT{LITERAL}:   %3 = arith.index_cast %c0 : index to i32
// WRONG-NEXT{LITERAL}:   affine.store %3, %arg0[0] : memref<1xi32>
// WRONG-NEXT{LITERAL}:   return
// WRONG-NEXT{LITERAL}: }

func.func @f(%arg0: memref<1xi32>, %arg1: i32) {
  %c0 = arith.constant 0 : index
  %0 = affine.for %arg2 = 0 to 2 iter_args(%arg3 = %c0) -> (index) {
    %2 = arith.addi %arg1, %arg1 : i32
    affine.yield %arg2 : index
  }
  %1 = arith.index_cast %0 : index to i32
  affine.store %1, %arg0[0] : memref<1xi32>
  return
}
