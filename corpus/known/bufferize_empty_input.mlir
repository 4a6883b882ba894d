// One-shot bufferization lets an op read an empty tensor in the buffer that it writes, at other
// subscripts
// pipeline: builtin.module(one-shot-bufferize)
// expect: race
// signature: one-shot-bufferize.race
// trigger: pass=one-shot-bufferize wrong-code repeated-operand=linalg.* feeds=tensor.empty,bufferization.alloc_tensor>linalg.* ran-uninitialised-read
// trigger: pass=one-shot-bufferize wrong-code feeds=tensor.empty,bufferization.alloc_tensor>tensor.extract_slice,tensor.cast,tensor.expand_shape,tensor.collapse_shape feeds=tensor.extract_slice,tensor.cast,tensor.expand_shape,tensor.collapse_shape>linalg.*,tensor.insert_slice ran-uninitialised-read
// caveat: The elements that are read hold no value, and the race matters only because their bits are masked.
// affects: 19 20 21 22
func.func @f(%arg0: tensor<1x4xi32>, %arg1: tensor<4x1xi32>) -> i32 {
  %c0_i32 = arith.constant 0 : i32
  %c0 = arith.constant 0 : index
  %0 = tensor.empty() : tensor<4x1xi32>
  %1 = linalg.generic {indexing_maps = [affine_map<(d0, d1) -> (d1, d0)>, affine_map<(d0, d1) -> (-d0 + 3, d1)>, affine_map<(d0, d1) -> (d0, d1)>, affine_map<(d0, d1) -> (d0, d1)>], iterator_types = ["parallel", "parallel"]} ins(%arg0, %0, %arg1 : tensor<1x4xi32>, tensor<4x1xi32>, tensor<4x1xi32>) outs(%0 : tensor<4x1xi32>) {
  ^bb0(%in: i32, %in_0: i32, %in_1: i32, %out: i32):
    %2 = arith.andi %in_0, %c0_i32 : i32
    linalg.yield %2 : i32
  } -> tensor<4x1xi32>
  %extracted = tensor.extract %1[%c0, %c0] : tensor<4x1xi32>
  return %extracted : i32
}
