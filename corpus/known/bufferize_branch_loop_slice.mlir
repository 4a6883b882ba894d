// One-shot bufferization recurses without end on a loop of branches that carries a slice of its own
// tensor.
// pipeline: builtin.module(one-shot-bufferize{bufferize-function-boundaries=true})
// expect: crash
// signature: one-shot-bufferize.crash
// trigger: pass=one-shot-bufferize,eliminate-empty-tensors crash|blow-up reaches=tensor.extract_slice,tensor.cast,tensor.expand_shape,tensor.collapse_shape,tensor.reshape>cf.br,cf.cond_br !rank-reducing=tensor.*
// trigger: pass=one-shot-bufferize,eliminate-empty-tensors crash|blow-up on-tensor=arith.select,scf.if,scf.index_switch,scf.execute_region on-tensor=cf.br,cf.cond_br reaches=arith.select,scf.if,scf.index_switch,scf.execute_region>cf.br,cf.cond_br
// affects: 19 20 21 22
func.func @f(%arg0: index, %arg1: tensor<1x1xi32>, %arg2: index) {
  cf.br ^bb1(%arg2, %arg1 : index, tensor<1x1xi32>)
^bb1(%0: index, %1: tensor<1x1xi32>):  // 2 preds: ^bb0, ^bb2
  %2 = arith.cmpi slt, %0, %arg0 : index
  cf.cond_br %2, ^bb2(%0, %1 : index, tensor<1x1xi32>), ^bb3(%1 : tensor<1x1xi32>)
^bb2(%3: index, %4: tensor<1x1xi32>):  // pred: ^bb1
  %extracted_slice = tensor.extract_slice %4[0, 0] [1, 1] [1, 1] : tensor<1x1xi32> to tensor<1x1xi32>
  cf.br ^bb1(%arg0, %extracted_slice : index, tensor<1x1xi32>)
^bb3(%5: tensor<1x1xi32>):  // pred: ^bb1
  return
}
