// What is written has a user, but that overwrites it without reading it.
// pipeline: builtin.module(one-shot-bufferize{analysis-heuristic=top-down})
// expect: race
// affects: 22
func.func @f(%b: tensor<2xi32>, %x: i32, %y: i32) -> tensor<2xi32> {
  %e = tensor.empty() : tensor<1xi32>
  %0 = scf.forall (%i) in (2) shared_outs(%o = %b) -> tensor<2xi32> {
    %v = linalg.fill ins(%x : i32) outs(%e : tensor<1xi32>) -> tensor<1xi32>
    %w = linalg.fill ins(%y : i32) outs(%v : tensor<1xi32>) -> tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %w into %o[%i] [1] [1] : tensor<1xi32> into tensor<2xi32>
    }
  }
  return %0 : tensor<2xi32>
}
