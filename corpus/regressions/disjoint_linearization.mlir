// `disjoint` promises that %outer is below its bound of 1, so canonicalize may drop it.
// pipeline: builtin.module(func.func(canonicalize))
// expect: ok
// affects: 22
func.func @f(%outer: index, %inner: index) -> index {
  %linear = affine.linearize_index disjoint [%outer, %inner] by (1, 4) : index
  return %linear : index
}
