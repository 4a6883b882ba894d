// A write to a tensor is dropped as overwritten by one that stands in a `vector.mask`.
// pipeline: builtin.module(func.func(canonicalize))
// args: 0
// expect: wrong-result
// signature: canonicalize.write-lost
// trigger: pass=canonicalize,transform-interpreter wrong-code op=vector.mask on-tensor=vector.transfer_write may-feed=vector.transfer_write,vector.mask>vector.transfer_write !op=vector.transfer_read
// affects: 16 19 20 21 22
func.func @f(%arg0: index, %arg1: tensor<1xi32>, %arg2: vector<1xi32>, %arg3: vector<1xi1>) -> tensor<1xi32> {
  %0 = vector.transfer_write %arg2, %arg1[%arg0] : vector<1xi32>, tensor<1xi32>
  %1 = vector.mask %arg3 { vector.transfer_write %arg2, %0[%arg0] : vector<1xi32>, tensor<1xi32> } : vector<1xi1> -> tensor<1xi32>
  return %1 : tensor<1xi32>
}
