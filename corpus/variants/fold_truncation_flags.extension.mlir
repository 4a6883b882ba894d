// An extension between the truncations folds away first.
// pipeline: builtin.module(func.func(affine-simplify-min-max))
// args: -9223372036854775808
// expect: wrong-result
// affects: 22
func.func private @callee1(%arg0: i64, %arg1: memref<1xi8>) {
  %0 = arith.trunci %arg0 : i64 to i32
  %1 = arith.extui %0 : i32 to i64
  %2 = arith.trunci %1 overflow<nsw, nuw> : i64 to i8
  affine.store %2, %arg1[0] : memref<1xi8>
  return
}
