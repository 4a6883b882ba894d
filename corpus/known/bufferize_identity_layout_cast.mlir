// One-shot bufferization casts a slice with a dynamic row stride to the identity layout, though its
// rows are not contiguous.
// pipeline: builtin.module(one-shot-bufferize{bufferize-function-boundaries=true function-boundary-type-conversion=identity-layout-map})
// args: 1
// expect: undefined
// signature: one-shot-bufferize.undefined-alloc
// trigger: pass=one-shot-bufferize wrong-code option=function-boundary-type-conversion:identity-layout-map|option=unknown-type-conversion:identity-layout-map dynamic-shape=tensor.extract_slice|reaches=tensor.extract_slice>tensor.cast
// upstream: llvm/llvm-project#194679
// affects: 19 20 21 22
func.func @f(%arg0: tensor<2x?xi32>, %arg1: index) -> tensor<2x?xi32> {
  %extracted_slice = tensor.extract_slice %arg0[0, 0] [2, %arg1] [1, 1] : tensor<2x?xi32> to tensor<2x?xi32>
  return %extracted_slice : tensor<2x?xi32>
}
