// RUN: mlir-opt %s | mlir-opt --lower-affine --generate-runtime-verification --convert-vector-to-scf --expand-strided-metadata --lower-affine --arith-expand --convert-scf-to-cf --convert-vector-to-llvm --convert-to-llvm --reconcile-unrealized-casts | mlir-runner -O0 --entry-point-result=i64 | FileCheck %s
// RUN: mlir-opt %s --pass-pipeline='builtin.module(func.func(affine-loop-invariant-code-motion))' | mlir-opt --lower-affine --generate-runtime-verification --convert-vector-to-scf --expand-strided-metadata --lower-affine --arith-expand --convert-scf-to-cf --convert-vector-to-llvm --convert-to-llvm --reconcile-unrealized-casts | mlir-runner -O0 --entry-point-result=i64 | FileCheck %s

// The first command prints 0. The second aborts on an access out of bounds.
// CHECK: {{^}}0{{$}}

func.func @f(%arg0: index, %arg1: memref<?xi32>) {
  affine.for %arg2 = 0 to %arg0 {
    %0 = affine.load %arg1[0] : memref<?xi32>
  }
  return
}

memref.global "private" @witness_arg1 : memref<0xi32> = dense<>
func.func @main() -> i64 {
  %arg0 = arith.constant 0 : index
  %arg1 = memref.get_global @witness_arg1 : memref<0xi32>
  %arg1_cast = memref.cast %arg1 : memref<0xi32> to memref<?xi32>
  call @f(%arg0, %arg1_cast) : (index, memref<?xi32>) -> ()
  %shown = arith.constant 0 : i64
  return %shown : i64
}
