// `normalize-memrefs` maps only the first element of a vector access
// pipeline: builtin.module(normalize-memrefs)
// expect: wrong-result
// signature: normalize-memrefs.wrong-address
// trigger: pass=normalize-memrefs wrong-code laid-out-buffer wide-access
// caveat: Such an access cannot be lowered without this pass, as `vector.store` wants a last stride of 1.
// affects: 16 19 20 21 22
func.func @f(%v: i32, %w: vector<2xi32>) -> i32 {
  %b = memref.alloc() : memref<2x2xi32, affine_map<(d0, d1) -> (d1, d0)>>
  affine.store %v, %b[0, 1] : memref<2x2xi32, affine_map<(d0, d1) -> (d1, d0)>>
  affine.vector_store %w, %b[0, 0] : memref<2x2xi32, affine_map<(d0, d1) -> (d1, d0)>>, vector<2xi32>
  %x = affine.load %b[0, 1] : memref<2x2xi32, affine_map<(d0, d1) -> (d1, d0)>>
  return %x : i32
}
