// RUN: mlir-opt %s | mlir-opt --lower-affine --convert-vector-to-scf --expand-strided-metadata --lower-affine --arith-expand --convert-scf-to-cf --convert-vector-to-llvm --convert-to-llvm --reconcile-unrealized-casts | mlir-runner -O0 --entry-point-result=i64 | FileCheck %s
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-unroll{cleanup-unroll=true}))' | mlir-opt --lower-affine --convert-vector-to-scf --expand-strided-metadata --lower-affine --arith-expand --convert-scf-to-cf --convert-vector-to-llvm --convert-to-llvm --reconcile-unrealized-casts | mlir-runner -O0 --entry-point-result=i64 | FileCheck %s

// The first command prints 1. The second prints 0.
// CHECK: {{^}}1{{$}}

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

memref.global "private" @witness_arg0 : memref<1xi32> = dense<[15]>
func.func @main() -> i64 {
  %arg0 = memref.get_global @witness_arg0 : memref<1xi32>
  %arg1 = arith.constant 10 : i32
  call @f(%arg0, %arg1) : (memref<1xi32>, i32) -> ()
  %i0 = arith.constant 0 : index
  %cell = memref.load %arg0[%i0] : memref<1xi32>
  %shown = arith.extsi %cell : i32 to i64
  return %shown : i64
}
