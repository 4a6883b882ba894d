// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-invariant-code-motion))' | FileCheck %s

// These ops must keep their order.
// CHECK: func.func
// CHECK: affine.for
// CHECK: affine.store

func.func @f(%arg0: memref<1xi32>, %arg1: i32) {
  affine.for %arg2 = 0 to 0 {
    affine.store %arg1, %arg0[0] : memref<1xi32>
  }
  return
}
