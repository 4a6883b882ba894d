// Folding drops every side of a min or max bound inside a loop that does not run.
// pipeline: builtin.module(func.func(affine-simplify-structures))
// expect: invalid-ir
// signature: affine-simplify-structures.invalid-expected-upper-bound-map-to-have-at-least affine-fold-memref-alias-ops.invalid-expected-upper-bound-map-to-have-at-least expand-strided-metadata.invalid-expected-lower-bound-map-to-have-at-least affine-expand-index-ops.invalid-expected-lower-bound-map-to-have-at-least affine-expand-index-ops.invalid-expected-upper-bound-map-to-have-at-least affine-expand-index-ops-as-affine.invalid-expected-lower-bound-map-to-have-at-least affine-expand-index-ops-as-affine.invalid-expected-upper-bound-map-to-have-at-least affine-fold-memref-alias-ops.invalid-expected-lower-bound-map-to-have-at-least affine-simplify-min-max.invalid-expected-lower-bound-map-to-have-at-least affine-simplify-min-max.invalid-expected-upper-bound-map-to-have-at-least affine-simplify-structures.invalid-expected-lower-bound-map-to-have-at-least canonicalize.invalid-expected-lower-bound-map-to-have-at-least canonicalize.invalid-expected-upper-bound-map-to-have-at-least expand-strided-metadata.invalid-expected-upper-bound-map-to-have-at-least fold-memref-alias-ops.invalid-expected-lower-bound-map-to-have-at-least fold-memref-alias-ops.invalid-expected-upper-bound-map-to-have-at-least
// affects: 22
func.func @f(%arg0: i32, %arg1: memref<1xi32>) {
  affine.for %arg2 = 0 to -1 {
    affine.for %arg3 = 0 to min affine_map<(d0) -> (0, d0)>(%arg2) {
      affine.store %arg0, %arg1[0] : memref<1xi32>
    }
  }
  return
}
