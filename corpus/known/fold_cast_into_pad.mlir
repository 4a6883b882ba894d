// A `tensor.cast` to a wrong shape is folded into the result of a `tensor.pad`, whose source then
// gets its static shape.
// pipeline: builtin.module(func.func(canonicalize{top-down=false}))
// expect: invalid-ir
// signature: canonicalize.invalid-specified-type-does-not-match-the-inferred-type
// trigger: pass=canonicalize,linalg-fold-unit-extent-dims invalid-ir feeds=tensor.pad>tensor.cast dynamic-shape=tensor.pad
// caveat: The cast gives no defined value if it runs.
// affects: 16 19 20 21 22
func.func @f(%arg0: tensor<3x3xi32>, %arg1: i32, %arg2: tensor<1x?xi32>) -> tensor<5x5xi32> {
  %c0 = arith.constant 0 : index
  %cast = tensor.cast %arg0 : tensor<3x3xi32> to tensor<3x?xi32>
  %inserted_slice = tensor.insert_slice %arg2 into %cast[0, 0] [1, %c0] [0, 0] : tensor<1x?xi32> into tensor<3x?xi32>
  %padded = tensor.pad %inserted_slice nofold low[0, 0] high[2, 0] {
  ^bb0(%arg3: index, %arg4: index):
    tensor.yield %arg1 : i32
  } : tensor<3x?xi32> to tensor<5x?xi32>
  %cast_0 = tensor.cast %padded : tensor<5x?xi32> to tensor<5x5xi32>
  return %cast_0 : tensor<5x5xi32>
}
