// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-invariant-code-motion))' | FileCheck %s

// These ops must keep their order.
// CHECK: func.func
// CHECK: affine.for
// CHECK: affine.load

func.func @f(%arg0: index, %arg1: memref<?xi32>) {
  affine.for %arg2 = 0 to %arg0 {
    %0 = affine.load %arg1[0] : memref<?xi32>
  }
  return
}
