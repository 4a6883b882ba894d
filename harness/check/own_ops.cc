#include "harness/check/own_ops.h"

#include "oracles/semantics/meanings.h"

namespace nestfuzz {
namespace {

struct Lowered {
  mlir::OwningOpRef<mlir::ModuleOp> module;
  mlir::Operation *function;
};

llvm::Expected<Lowered> lower(const Compilation &lowering, const PlacedFunction &placed) {
  mlir::SymbolTableCollection symbols;
  Extract alone(placed.module, placed.function, symbols);
  auto output = lowering.runOne(*alone.module);
  if (!output)
    return output.takeError();
  if (!output->module)
    return llvm::createStringError(output->message + output->death.detail);
  for (const FunctionEntry &function : listFunctions(*output->module))
    if (function.name == alone.function.name)
      return Lowered{std::move(output->module), function.op};
  return llvm::createStringError("it leaves no function of this name");
}

Verdict compareBy(const Compilation &lowering, FunctionCheck &oracles, const PlacedFunction &before,
                  const PlacedFunction &after) {
  auto old = lower(lowering, before);
  if (!old)
    return Verdict::inconclusive("the lowering fails: " + llvm::toString(old.takeError()));
  auto now = lower(lowering, after);
  if (!now)
    return Verdict::inconclusive("the lowering fails on the result: " +
                                 llvm::toString(now.takeError()));
  mlir::SymbolTableCollection symbols;
  Verdict verdict = oracles.compare({old->function, symbols}, {now->function, symbols});
  for (mlir::Operation *function : {old->function, now->function})
    excuseForOwnOps(lowering.compiler, {function, symbols}, verdict);
  return verdict;
}

} // namespace

Verdict compareLowered(FunctionCheck &oracles, const PlacedFunction &before,
                       const PlacedFunction &after) {
  const CheckOptions &options = oracles.options;
  Compilation lowering =
      Compilation::ofTested(*oracles.state.workspace, recipeOf(options.lowering), options);
  Verdict verdict = compareBy(lowering, oracles, before, after);
  verdict.lowering = options.lowering;
  return verdict;
}

void excuseForOwnOps(const Compiler &compiler, FunctionInModule function, Verdict &finding) {
  if (compiler.tool().empty() || !finding.isFinding())
    return;
  std::string own;
  for (mlir::Operation *reached : findReached(function.op, function.symbols))
    reached->walk([&](mlir::Operation *op) {
      if (own.empty() && semantics::isOpaque(op) &&
          compiler.definesOp(op->getName().getStringRef()))
        own = op->getName().getStringRef();
    });
  if (own.empty())
    return;
  Verdict doubt = Verdict::inconclusive(own + " has no meaning here (--ops, --lower)");
  doubt.notes.push_back({finding.place, "if it may do anything, then " + finding.message});
  finding = std::move(doubt);
}

} // namespace nestfuzz
