// What is written starts an inner loop, which overwrites it without reading it.
// pipeline: builtin.module(one-shot-bufferize{bufferize-function-boundaries=true allow-return-allocs-from-loops=true analysis-heuristic=top-down})
// expect: race
// affects: 22
func.func @f(%a: tensor<1xi32>, %b: tensor<2xi32>, %x: i32, %y: i32) -> tensor<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = scf.forall (%i) in (2) shared_outs(%o = %b) -> tensor<2xi32> {
    %w = linalg.fill ins(%y : i32) outs(%a : tensor<1xi32>) -> tensor<1xi32>
    %1 = scf.for %j = %c0 to %c1 step %c1 iter_args(%t = %w) -> tensor<1xi32> {
      %v = linalg.fill ins(%x : i32) outs(%t : tensor<1xi32>) -> tensor<1xi32>
      scf.yield %v : tensor<1xi32>
    }
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %1 into %o[%i] [1] [1] : tensor<1xi32> into tensor<2xi32>
    }
  }
  return %0 : tensor<2xi32>
}
