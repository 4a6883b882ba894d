// Fusion bounds a slice by a symbol that is defined inside the nest that it slices.
// pipeline: builtin.module(func.func(affine-loop-fusion))
// expect: invalid-ir
// signature: affine-loop-fusion.invalid-operand-does-not-dominate-this-use
// trigger: pass=affine-loop-fusion invalid-ir nests-share-buffer defined-inside+computed-subscript !carries-value !inner-bound-varies !inner-loop-carries
// affects: 20 21 22
func.func @f(%n: index, %m: memref<2x2xi32>, %x: i32) {
  affine.for %i = 0 to 2 {
    %row = arith.muli %n, %n : index
    affine.store %x, %m[symbol(%row), %i] : memref<2x2xi32>
  }
  affine.for %i = 0 to 1 {
    affine.for %j = 0 to 2 {
      %0 = affine.load %m[%j, %j] : memref<2x2xi32>
    }
  }
  return
}
