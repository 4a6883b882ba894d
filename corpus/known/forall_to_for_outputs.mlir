// `scf-forall-to-for` ignores shared outputs.
// pipeline: builtin.module(func.func(scf-forall-to-for))
// expect: invalid-ir
// signature: scf-forall-to-for.invalid-an-erased-value-is-still-used
// trigger: pass=scf-forall-to-for invalid-ir|crash on-tensor=scf.forall
// upstream: llvm/llvm-project#108164
// affects: 19 20 21 22
func.func @f(%arg0: tensor<1xi32>) -> tensor<1xi32> {
  %0 = scf.forall (%arg1) in (1) shared_outs(%arg2 = %arg0) -> (tensor<1xi32>) {
    scf.forall.in_parallel {
    }
  }
  return %0 : tensor<1xi32>
}
