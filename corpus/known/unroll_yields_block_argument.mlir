// `generateUnrolledLoop` does not remap a yielded induction variable or carried value
// pipeline: builtin.module(func.func(affine-loop-unroll))
// args: 10
// expect: wrong-result
// signature: affine-loop-unroll.wrong-carried-value
// trigger: pass=affine-loop-unroll wrong-code yields-argument
// trigger: pass=affine-loop-unroll wrong-code option=unroll-num-reps|option=unroll-full-threshold at=affine.for+inner-loop-carries+feeds=affine.for>affine.yield+carries-index|several-results=affine.for
// shown by: mlir-runner
// affects: 19 20 21 22
func.func @f(%arg0: memref<1xi32>, %arg1: index) -> index {
  %0 = affine.for %arg2 = 0 to 4 iter_args(%arg3 = %arg1) -> (index) {
    %1 = affine.load %arg0[0] : memref<1xi32>
    affine.yield %arg2 : index
  }
  return %0 : index
}
