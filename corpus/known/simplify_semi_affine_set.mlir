// simplifyIntegerSet loses a condition that is not affine, such as one that divides by a symbol.
// pipeline: builtin.module(func.func(affine-simplify-structures))
// args: -2 2 376593
// expect: wrong-result
// signature: affine-simplify-structures.wrong-branch affine-simplify-structures.out-of-bounds affine-simplify-structures.write-added affine-simplify-structures.wrong-operand affine-simplify-structures.bad-free affine-simplify-structures.events-added affine-simplify-structures.events-or-shape-changed affine-simplify-structures.race-through-alias affine-simplify-structures.race-with-transfer affine-simplify-structures.reordered affine-simplify-structures.undefined-affine-expression affine-simplify-structures.undefined-copy affine-simplify-structures.undefined-division affine-simplify-structures.undefined-store affine-simplify-structures.undefined-wait affine-simplify-structures.use-after-free affine-simplify-structures.write-lost-of-vector affine-simplify-structures.write-lost-with-non-affine-op affine-simplify-structures.write-lost affine-simplify-structures.wrong-carried-value affine-simplify-structures.wrong-value affine-simplify-structures.race
// affects: 16 19 22
func.func @f(%arg0: index, %arg1: memref<1xi32>, %arg2: index, %arg3: i32) {
  affine.if affine_set<()[s0, s1] : (s0 * s1 >= 0)>()[%arg2, %arg0] {
    affine.store %arg3, %arg1[0] : memref<1xi32>
  }
  return
}
