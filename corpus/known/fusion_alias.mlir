// Fusion moves a loop past an access through a view
// pipeline: builtin.module(func.func(affine-loop-fusion))
// args: 10 62
// expect: wrong-result
// signature: affine-loop-fusion.reordered
// trigger: pass=affine-loop-fusion wrong-code nests-share-buffer aliased-write
// caveat: The affine analyses are documented to take different memref values for different memory.
// shown by: mlir-runner
// affects: 16 19 20 21 22
// upstream: llvm/llvm-project#211599
func.func @f(%arg0: memref<2xi32>, %arg1: memref<2xi32>, %arg2: i32, %arg3: i32) {
  affine.for %arg4 = 0 to 2 {
    %subview = memref.subview %arg0[0] [2] [1] : memref<2xi32> to memref<2xi32, strided<[1]>>
    affine.store %arg2, %subview[0] : memref<2xi32, strided<[1]>>
    affine.store %arg3, %arg0[%arg4] : memref<2xi32>
  }
  affine.for %arg4 = 0 to 2 {
    %0 = affine.load %arg0[%arg4] : memref<2xi32>
    affine.store %0, %arg1[%arg4] : memref<2xi32>
  }
  return
}
