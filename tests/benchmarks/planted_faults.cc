#include "tests/benchmarks/planted_faults.h"

#include "harness/cause/facts/survey.h"
#include "harness/compiler/compiled.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/IntegerSet.h"
#include "mlir/IR/Verifier.h"

namespace nestfuzz::planted {
namespace {

using cause::isNamed;
using mlir::Operation;
using mlir::affine::AffineForOp;

bool isInLoop(Operation *op) { return op->getParentOfType<mlir::LoopLikeOpInterface>() != nullptr; }

bool drop(Operation *op) {
  op->erase();
  return true;
}

bool dropInLoop(Operation *op) { return isInLoop(op) && drop(op); }

bool dropAboveLoop(Operation *op) { return llvm::isa<AffineForOp>(op->getNextNode()) && drop(op); }

bool repeat(Operation *op) {
  mlir::OpBuilder(op).clone(*op);
  return true;
}

bool swapOperands(Operation *op) {
  mlir::Value first = op->getOperand(0);
  op->setOperand(0, op->getOperand(1));
  op->setOperand(1, first);
  return true;
}

bool endEarly(Operation *op) {
  auto loop = llvm::cast<AffineForOp>(op);
  if (!loop.hasConstantUpperBound() || loop.getConstantUpperBound() < 4)
    return false;
  loop.setConstantUpperBound(loop.getConstantUpperBound() - 1);
  return true;
}

bool lengthenStep(Operation *op) {
  auto loop = llvm::cast<AffineForOp>(op);
  if (loop.getStepAsInt() == 1)
    return false;
  loop.setStep(loop.getStepAsInt() + 1);
  return true;
}

/// Adds 1 to the last result of its map, unless that is a constant.
bool shiftMap(Operation *op) {
  mlir::AffineMap map = op->getAttrOfType<mlir::AffineMapAttr>("map").getValue();
  llvm::SmallVector<mlir::AffineExpr> results(map.getResults());
  if (results.empty() || llvm::isa<mlir::AffineConstantExpr>(results.back()))
    return false;
  results.back() = results.back() + 1;
  op->setAttr("map", mlir::AffineMapAttr::get(mlir::AffineMap::get(
                         map.getNumDims(), map.getNumSymbols(), results, op->getContext())));
  return true;
}

bool swapBranches(Operation *op) {
  if (op->getRegion(1).empty())
    return false;
  mlir::Region held;
  held.takeBody(op->getRegion(0));
  op->getRegion(0).takeBody(op->getRegion(1));
  op->getRegion(1).takeBody(held);
  return true;
}

bool forgetCarriedValue(Operation *op) {
  auto loop = llvm::cast<mlir::LoopLikeOpInterface>(op);
  if (loop.getInits().empty())
    return false;
  mlir::Value(loop.getRegionIterArgs().front()).replaceAllUsesWith(loop.getInits().front());
  return true;
}

/// Moves a store below a later load of its memref.
bool sinkStore(Operation *op) {
  for (Operation *later = op->getNextNode(); later; later = later->getNextNode()) {
    if (isNamed(later, "affine.load,memref.load") && later->getOperand(0) == op->getOperand(1)) {
      op->moveAfter(later);
      return true;
    }
  }
  return false;
}

bool useBeforeDefinition(Operation *op) {
  Operation *maker = op->getOperand(0).getDefiningOp();
  if (!maker || !isInLoop(maker))
    return false;
  op->moveBefore(maker);
  return true;
}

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
