// Fusion moves a loop past an access through a view.
// pipeline: builtin.module(func.func(affine-loop-fusion))
// expect: wrong-result
// signature: affine-loop-fusion.reordered-through-alias
// affects: 22
// upstream: llvm/llvm-project#211599
memref.global @g0 : memref<2xi32> = dense<0>
func.func @f() {
  %c2_i32 = arith.constant 2 : i32
  %0 = memref.get_global @g0 : memref<2xi32>
  affine.for %arg0 = 0 to 2 {
    %2 = affine.load %0[0] : memref<2xi32>
    affine.store %2, %0[%arg0] : memref<2xi32>
  }
  %1 = memref.get_global @g0 : memref<2xi32>
  affine.for %arg0 = 0 to 2 {
    %2 = affine.load %0[1] : memref<2xi32>
    %3 = arith.floordivsi %2, %c2_i32 : i32
    affine.store %3, %1[0] : memref<2xi32>
  }
  return
}
