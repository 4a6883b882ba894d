// Nor does it know that of an `scf.parallel`.
// pipeline: builtin.module(one-shot-bufferize{bufferize-function-boundaries=true})
// expect: race
// affects: 22
func.func @f(%a: tensor<1xi32>, %m: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
    %0 = linalg.add ins(%a, %a : tensor<1xi32>, tensor<1xi32>) outs(%a : tensor<1xi32>) -> tensor<1xi32>
    %1 = tensor.extract %0[%c0] : tensor<1xi32>
    scf.reduce
  }
  return
}
