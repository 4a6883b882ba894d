// `affine-scalrep` reuses a load inside a cycle of `cf` blocks that stores to its cell
// pipeline: builtin.module(func.func(affine-scalrep))
// expect: wrong-result
// signature: affine-scalrep.load-replaced
// trigger: pass=affine-scalrep wrong-code op=cf.cond_br updates-buffer
// shown by: mlir-runner
// affects: 16 19 20 21 22
func.func @f(%arg0: memref<1xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = affine.load %arg0[0] : memref<1xi32>
  cf.br ^bb1(%c0 : index)
^bb1(%1: index):
  %2 = arith.cmpi slt, %1, %c2 : index
  cf.cond_br %2, ^bb2, ^bb3
^bb2:
  %3 = affine.load %arg0[0] : memref<1xi32>
  %4 = arith.addi %3, %0 : i32
  affine.store %4, %arg0[0] : memref<1xi32>
  %5 = arith.addi %1, %c1 : index
  cf.br ^bb1(%5 : index)
^bb3:
  return
}
