#include "tests/benchmarks/planted_faults.h"

#include "harness/cause/facts/survey.h"
#include "harness/compiler/compiled.h"

#include "mlir/IR/Verifier.h"

namespace nestfuzz::planted {
namespace {

using cause::isNamed;
using mlir::Operation;

const Fault kFaults[] = {
    {"licm", "lost-store", dropAboveLoop, "affine.store"},
    {"licm", "early-use", useBeforeDefinition, "arith.subi"},
    {"scalrep", "stale-load", sinkStore, "affine.store"},
    {"scalrep", "lost-vector-store", drop, "affine.vector_store"},
    {"fusion", "lost-iteration", endEarly, "affine.for"},
    {"fusion", "shifted-load", shiftMap, "affine.load", "memref.alloc"},
    {"tile", "reordered", sinkStore, "affine.store"},
    {"tile", "early-use", useBeforeDefinition, "arith.muli"},
    {"parallelize", "lost-store", dropInLoop, "affine.store", "affine.if"},
    {"parallelize", "early-use", useBeforeDefinition, "arith.subi"},
    {"unroll", "long-step", lengthenStep, "affine.for", "affine.if"},
    {"unroll", "stale-carried-value", forgetCarriedValue, "affine.for"},
    {"unroll-jam", "reordered", sinkStore, "affine.store"},
    {"unroll-jam", "shifted-copy", shiftMap, "affine.apply"},
    {"normalize", "shifted-variable", shiftMap, "affine.apply", "affine.parallel"},
    {"normalize", "lost-iteration", endEarly, "affine.for"},
    {"coalescing", "shifted-variable", shiftMap, "affine.apply"},
    {"coalescing", "stale-carried-value", forgetCarriedValue, "scf.for"},
    {"simplify-structures", "wrong-branch", swapBranches, "affine.if"},
    {"simplify-structures", "shifted-bound", shiftMap, "affine.min"},
    {"data-copy", "short-copy", endEarly, "affine.for"},
    {"data-copy", "double-free", repeat, "memref.dealloc", "arith.subi"},
    {"data-copy-dma", "lost-wait", drop, "affine.dma_wait", "affine.for"},
    {"data-copy-dma", "shifted-load", shiftMap, "affine.load"},
    {"pipeline-data-transfer", "lost-wait", dropInLoop, "affine.dma_wait"},
    {"pipeline-data-transfer", "lost-iteration", endEarly, "affine.for"},
    {"super-vectorize", "long-step", lengthenStep, "affine.for", "vector.transfer_write"},
    {"super-vectorize", "lost-write", drop, "vector.transfer_write", "vector.transfer_read"},
    {"generic-licm", "swapped-division", swapOperands, "arith.divsi,arith.remsi"},
    {"generic-licm", "early-use", useBeforeDefinition, "arith.subi"},
    {"cse", "stale-load", sinkStore, "memref.store"},
    {"cse", "lost-store", dropInLoop, "affine.store", "scf.if"},
    {"canonicalize", "shifted-index", shiftMap, "affine.apply"},
    {"canonicalize", "wrong-branch", swapBranches, "scf.if"},
    {"lower-affine", "swapped-remainder", swapOperands, "arith.remsi"},
    {"lower-affine", "stale-carried-value", forgetCarriedValue, "scf.for"},
    {"expand-strided-metadata", "shifted-offset", shiftMap, "affine.apply",
     "memref.reinterpret_cast"},
    {"expand-strided-metadata", "early-use", useBeforeDefinition, "memref.reinterpret_cast"},
    {"fold-memref-alias-ops", "shifted-index", shiftMap, "affine.apply"},
    {"fold-memref-alias-ops", "lost-write", drop, "vector.transfer_write,vector.store"},
    {"normalize-memrefs", "shifted-store", shiftMap, "affine.store"},
    {"normalize-memrefs", "early-use", useBeforeDefinition, "affine.store"},
    {"affine-fold-memref-alias-ops", "shifted-load", shiftMap, "affine.load"},
    {"affine-fold-memref-alias-ops", "early-use", useBeforeDefinition, "arith.subi"},
    {"raise-from-memref", "shifted-store", shiftMap, "affine.store"},
    {"raise-from-memref", "stale-load", sinkStore, "affine.store"},
    {"simplify-min-max", "shifted-side", shiftMap, "affine.max"},
    {"simplify-min-max", "early-use", useBeforeDefinition, "arith.index_cast"},
    {"expand-index-ops", "swapped-division", swapOperands, "arith.floordivsi,arith.remsi"},
    {"expand-index-ops", "shifted-index", shiftMap, "affine.apply"},
    {"pipeline", "long-step", lengthenStep, "affine.for", "*", "affine-loop-unroll"},
    {"pipeline", "stale-load", sinkStore, "affine.store", "*", "affine-scalrep"},
    {"scf-peel", "lost-iteration", dropLastIteration, "scf.for"},
    {"scf-peel", "early-use", precedeOperand, "arith.subi"},
    {"scf-range-folding", "lost-iteration", dropLastIteration, "scf.for"},
    {"scf-range-folding", "stale-carried-value", forgetCarriedValue, "scf.for"},
    {"scf-specialize", "wrong-branch", swapBranches, "scf.if"},
    {"scf-specialize", "early-use", precedeOperand, "arith.subi"},
    {"scf-for-canonicalize", "lost-iteration", dropLastIteration, "scf.for"},
    {"scf-for-canonicalize", "shifted-side", shiftMap, "affine.min"},
    {"scf-canonicalize", "stale-carried-value", forgetCarriedValue, "scf.for"},
    {"scf-canonicalize", "wrong-branch", swapBranches, "scf.if"},
    {"scf-for-to-while", "lost-store", dropInLoop, "memref.store"},
    {"scf-for-to-while", "early-use", precedeOperand, "arith.subi"},
    {"scf-forall", "lost-iteration", dropLastIteration, "scf.for"},
    {"scf-forall", "early-use", precedeOperand, "arith.subi"},
    {"scf-parallel-fusion", "lost-iteration", dropLastIteration, "scf.parallel"},
    {"scf-parallel-fusion", "lost-store", dropInLoop, "memref.store"},
    {"scf-parallel-tile", "lost-iteration", dropLastIteration, "scf.parallel"},
    {"scf-parallel-tile", "lost-store", dropInLoop, "memref.store"},
    {"buffer-hoisting", "stale-load", sinkStore, "memref.store"},
    {"buffer-hoisting", "early-use", precedeOperand, "arith.subi"},
    {"buffer-loop-hoisting", "stale-load", sinkStore, "memref.store"},
    {"buffer-loop-hoisting", "lost-store", dropInLoop, "memref.store"},
    {"promote-buffers-to-stack", "lost-store", dropInLoop, "memref.store"},
    {"promote-buffers-to-stack", "early-use", precedeOperand, "arith.subi"},
    {"allocation-liveness", "early-free", followDefinition, "memref.dealloc"},
    {"allocation-liveness", "double-free", repeat, "memref.dealloc"},
    {"buffer-deallocation", "early-free", followDefinition, "memref.dealloc"},
    {"buffer-deallocation", "double-free", repeat, "memref.dealloc"},
    {"simplify-deallocations", "double-free", repeat, "memref.dealloc"},
    {"simplify-deallocations", "lost-store", dropInLoop, "memref.store"},
    {"flatten-memref", "shifted-index", shiftMap, "affine.apply"},
    {"flatten-memref", "early-use", precedeOperand, "arith.subi"},
    {"mem2reg", "swapped-difference", swapOperands, "arith.subi"},
    {"mem2reg", "lost-store", dropInLoop, "memref.store"},
    {"sroa", "stale-load", sinkStore, "memref.store"},
    {"sroa", "early-use", precedeOperand, "arith.subi"},
    {"int-range-optimizations", "lost-term", keepFirstOperand, "arith.addi"},
    {"int-range-optimizations", "early-use", precedeOperand, "arith.subi"},
    {"int-range-narrowing", "lost-term", keepFirstOperand, "arith.addi"},
    {"int-range-narrowing", "early-use", precedeOperand, "arith.subi"},
    {"sccp", "wrong-branch", swapBranches, "scf.if"},
    {"sccp", "lost-term", keepFirstOperand, "arith.addi"},
    {"remove-dead-values", "stale-carried-value", forgetCarriedValue, "scf.for"},
    {"remove-dead-values", "early-use", precedeOperand, "arith.subi"},
    {"control-flow-sink", "wrong-branch", swapBranches, "scf.if"},
    {"control-flow-sink", "early-use", precedeOperand, "arith.subi"},
    {"inline", "lost-term", keepFirstOperand, "arith.addi"},
    {"inline", "early-use", precedeOperand, "arith.subi"},
    {"vector-to-scf", "lost-iteration", dropLastIteration, "scf.for"},
    {"vector-to-scf", "early-use", precedeOperand, "arith.subi"},
    {"vector-canonicalize", "lost-write", dropInLoop, "vector.transfer_write"},
    {"vector-canonicalize", "early-use", precedeOperand, "vector.*"},
    {"vector-lowering", "lost-term", keepFirstOperand, "arith.addi"},
    {"vector-lowering", "early-use", precedeOperand, "vector.*"},
    {"async-parallel-for", "lost-iteration", dropLastIteration, "scf.for"},
    {"async-parallel-for", "lost-wait", drop, "async.await_all"},
    {"gpu-async-region", "lost-wait", drop, "gpu.wait", "gpu.memcpy"},
    {"gpu-async-region", "lost-store", dropInLoop, "memref.store"},
    {"gpu-eliminate-barriers", "lost-barrier", drop, "gpu.barrier"},
    {"gpu-eliminate-barriers", "lost-term", keepFirstOperand, "arith.addi"},
    {"parallel-loops-to-gpu", "shifted-index", shiftMap, "affine.apply"},
    {"parallel-loops-to-gpu", "early-use", precedeOperand, "arith.subi"},
    {"gpu-map-parallel-loops", "lost-iteration", dropLastIteration, "scf.parallel"},
    {"gpu-map-parallel-loops", "early-use", precedeOperand, "arith.subi"},
    {"affine-for-to-gpu", "lost-term", keepFirstOperand, "arith.addi"},
    {"affine-for-to-gpu", "early-use", precedeOperand, "arith.subi"},
    {"loop-unroll-script", "lost-iteration", dropLastIteration, "scf.for"},
    {"loop-unroll-script", "stale-carried-value", forgetCarriedValue, "scf.for"},
    {"loop-unroll-and-jam-script", "lost-iteration", dropLastIteration, "scf.for"},
    {"loop-unroll-and-jam-script", "early-use", precedeOperand, "arith.subi"},
    {"loop-peel-script", "lost-iteration", dropLastIteration, "scf.for"},
    {"loop-peel-script", "early-use", precedeOperand, "arith.subi"},
    {"loop-pipeline-script", "lost-iteration", dropLastIteration, "scf.for"},
    {"loop-pipeline-script", "early-use", precedeOperand, "arith.subi"},
    {"loop-coalesce-script", "lost-iteration", dropLastIteration, "scf.for"},
    {"loop-coalesce-script", "stale-carried-value", forgetCarriedValue, "scf.for"},
    {"loop-fuse-siblings-script", "lost-iteration", dropLastIteration, "scf.for"},
    {"loop-fuse-siblings-script", "lost-store", dropInLoop, "memref.store"},
    {"multibuffer-script", "shifted-index", shiftMap, "affine.apply"},
    {"multibuffer-script", "early-use", precedeOperand, "arith.subi"},
    {"hoist-transfers-script", "stale-carried-value", forgetCarriedValue, "scf.for"},
    {"hoist-transfers-script", "early-use", precedeOperand, "vector.*"},
    {"one-shot-bufferize", "lost-copy", drop, "memref.copy"},
    {"one-shot-bufferize", "early-use", precedeOperand, "linalg.*"},
    {"eliminate-empty-tensors", "lost-insertion", keepDestination, "tensor.insert_slice"},
    {"eliminate-empty-tensors", "lost-update", keepDestination, "linalg.*"},
    {"subset-hoisting", "lost-insertion", keepDestination, "tensor.insert_slice"},
    {"subset-hoisting", "early-use", precedeOperand, "linalg.*"},
    {"subset-folding", "lost-insertion", keepDestination, "tensor.insert_slice"},
    {"subset-folding", "early-use", precedeOperand, "linalg.*"},
    {"tensor-canonicalize", "lost-insertion", keepDestination, "tensor.insert_slice"},
    {"tensor-canonicalize", "early-use", precedeOperand, "linalg.*"},
    {"linalg-fuse-elementwise", "lost-term", keepFirstOperand, "arith.addi"},
    {"linalg-fuse-elementwise", "early-use", precedeOperand, "linalg.*"},
    {"linalg-unit-dims", "lost-update", keepDestination, "linalg.*"},
    {"linalg-unit-dims", "early-use", precedeOperand, "linalg.*"},
    {"linalg-generalize", "lost-term", keepFirstOperand, "arith.addi"},
    {"linalg-generalize", "early-use", precedeOperand, "linalg.*"},
    {"linalg-specialize", "lost-update", keepDestination, "linalg.*"},
    {"linalg-specialize", "early-use", precedeOperand, "linalg.*"},
    {"elementwise-to-linalg", "swapped-difference", swapOperands, "arith.subi"},
    {"elementwise-to-linalg", "early-use", precedeOperand, "linalg.*"},
    {"linalg-to-loops", "lost-iteration", dropLastIteration, "scf.for"},
    {"linalg-to-loops", "lost-term", keepFirstOperand, "arith.addi"},
    {"linalg-tile-script", "lost-iteration", dropLastIteration, "scf.for"},
    {"linalg-tile-script", "early-use", precedeOperand, "linalg.*"},
    {"linalg-fuse-script", "lost-insertion", keepDestination, "tensor.insert_slice"},
    {"linalg-fuse-script", "early-use", precedeOperand, "linalg.*"},
    {"linalg-pad-script", "lost-update", keepDestination, "linalg.*"},
    {"linalg-pad-script", "early-use", precedeOperand, "linalg.*"},
    {"linalg-pack-script", "lost-update", keepDestination, "linalg.*"},
    {"linalg-pack-script", "early-use", precedeOperand, "linalg.*"},
    {"linalg-interchange-script", "lost-term", keepFirstOperand, "arith.addi"},
    {"linalg-interchange-script", "early-use", precedeOperand, "linalg.*"},
    {"linalg-split-reduction-script", "lost-update", keepDestination, "linalg.*"},
    {"linalg-split-reduction-script", "early-use", precedeOperand, "linalg.*"},
    {"linalg-vectorize-script", "lost-write", keepDestination, "vector.transfer_write"},
    {"linalg-vectorize-script", "early-use", precedeOperand, "vector.*"},
};

class FaultyCompiler : public Compiler {
public:
  explicit FaultyCompiler(const Fault &fault) : fault(fault) {}

  llvm::StringRef tool() const override { return ""; }
  std::string version() const override { return linkedCompiler()->version(); }
  std::string revision() const override { return ""; }
  bool isInProcess() const override { return true; }
  std::string anchorOf(llvm::StringRef pass) const override {
    return linkedCompiler()->anchorOf(pass);
  }
  bool offers(llvm::StringRef pass, llvm::ArrayRef<PassOption> options) const override {
    return linkedCompiler()->offers(pass, options);
  }

  llvm::Expected<std::vector<Compiled>> run(Workspace &workspace,
                                            llvm::ArrayRef<mlir::ModuleOp> modules,
                                            const Recipe &recipe,
                                            const RunOptions &options) const override {
    std::vector<Compiled> outputs;
    for (mlir::ModuleOp module : modules) {
      Compiled last{.isIdentical = true};
      for (const Step &step : recipe.steps) {
        Compiled next = std::move(
            llvm::cantFail(linkedCompiler()->run(workspace, module, {{step}}, options)).front());
        if (next.module && !next.isIdentical && (fault.pass.empty() || fault.pass == step.pass))
          plant(step, next);
        next.isIdentical &= last.isIdentical;
        last = std::move(next);
        if (!last.module)
          break;
        module = *last.module;
      }
      outputs.push_back(std::move(last));
    }
    return outputs;
  }

private:
  void plant(const Step &step, Compiled &output) const {
    std::vector<Operation *> ops;
    output.module->walk<mlir::WalkOrder::PreOrder>([&](Operation *op) { ops.push_back(op); });
    if (llvm::none_of(ops, [&](Operation *op) { return isNamed(op, fault.needs); }) ||
        llvm::none_of(ops,
                      [&](Operation *op) { return isNamed(op, fault.ops) && fault.spoil(op); }))
      return;
    std::string complaint;
    mlir::ScopedDiagnosticHandler handler(output.module->getContext(),
                                          [&](mlir::Diagnostic &each) { complaint = each.str(); });
    if (mlir::failed(mlir::verify(*output.module)))
      output = {.status = Compiled::Status::Invalid, .message = complaint, .pass = step.pass};
  }

  const Fault &fault;
};

} // namespace

llvm::ArrayRef<Fault> allFaults() { return kFaults; }

CompilerRef compilerWith(const Fault &fault) { return std::make_shared<FaultyCompiler>(fault); }

} // namespace nestfuzz::planted
