// The two-dimensional vectoriser makes an invalid read of a load outside the inner loop
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=1,1}))
// expect: invalid-ir
// signature: affine-super-vectorize.invalid-requires-permutation_map-with-result-dims-of-the-same
// trigger: pass=affine-super-vectorize invalid-ir option-list=virtual-vector-size plain-loop+access-beside-loop|holds-two-loops
// trigger: pass=affine-super-vectorize invalid-ir option-list=test-fastest-varying plain-loop+in-loop+op=affine.for+op=affine.load,affine.store !coupled-subscript !invariant-store
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<1xi32>) {
  affine.for %arg1 = 0 to 1 {
    %0 = affine.load %arg0[0] : memref<1xi32>
    affine.for %arg2 = 0 to 1 {
    }
  }
  return
}
