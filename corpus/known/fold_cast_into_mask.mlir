// Folding a `tensor.cast` into a masked write puts another cast inside the `vector.mask`.
// pipeline: builtin.module(func.func(canonicalize))
// expect: invalid-ir
// signature: canonicalize.invalid-expects-only-one-operation-to-mask
// trigger: pass=canonicalize,linalg-fuse-elementwise-ops,linalg-fold-unit-extent-dims,transform-interpreter invalid-ir op=vector.mask dynamic-shape=vector.transfer_write
// affects: 16 19 20 21 22
func.func @f(%arg0: tensor<1x2x1xi32>, %arg1: index, %arg2: vector<1x1x2xi32>, %arg3: vector<1x1x2xi1>) -> tensor<1x2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %extracted_slice = tensor.extract_slice %arg0[0, 0, %c0] [%arg1, 2, %c1] [%arg1, %arg1, 1] : tensor<1x2x1xi32> to tensor<?x2x?xi32>
  %0 = vector.mask %arg3 { vector.transfer_write %arg2, %extracted_slice[%arg1, %arg1, %arg1] {in_bounds = [false, true, false]} : vector<1x1x2xi32>, tensor<?x2x?xi32> } : vector<1x1x2xi1> -> tensor<?x2x?xi32>
  %cast = tensor.cast %0 : tensor<?x2x?xi32> to tensor<1x2x1xi32>
  %collapsed = tensor.collapse_shape %cast [[0], [1, 2]] : tensor<1x2x1xi32> into tensor<1x2xi32>
  return %collapsed : tensor<1x2xi32>
}
