// The loop carries the result of an `scf.if`, not a slice.
// pipeline: builtin.module(one-shot-bufferize{bufferize-function-boundaries=true})
// expect: crash
// affects: 22
func.func @f(%a: tensor<1xi32>, %b: tensor<1xi32>, %n: index, %p: i1) {
  %c0 = arith.constant 0 : index
  cf.br ^bb1(%c0, %a : index, tensor<1xi32>)
^bb1(%i: index, %t: tensor<1xi32>):
  %go = arith.cmpi slt, %i, %n : index
  %s = scf.if %p -> tensor<1xi32> {
    scf.yield %t : tensor<1xi32>
  } else {
    scf.yield %b : tensor<1xi32>
  }
  cf.cond_br %go, ^bb1(%n, %s : index, tensor<1xi32>), ^bb2
^bb2:
  return
}
