#include "harness/check/pass_by_pass.h"

#include "oracles/proof/chain.h"
#include "oracles/semantics/lower.h"

#include <deque>

namespace nestfuzz {
namespace {

bool wouldGain(const Verdict &verdict) {
  if (verdict.outcome == Outcome::Ok)
    return verdict.strength == Strength::Tested || verdict.strength == Strength::Bounded;
  return verdict.outcome == Outcome::Inconclusive && verdict.yieldsToProof;
}

/// The function after each pass that changes it, but for the last. They are only stepping stones,
/// so it does no harm that it is compiled alone.
std::deque<kernel::Program> findStages(const Compilation &compilation, mlir::ModuleOp module,
                                       const FunctionEntry &function) {
  mlir::SymbolTableCollection symbols;
  Extract alone(module, function, symbols);
  std::string name = alone.function.name;
  Compilation onePass = compilation;
  // A pass may lean on a dialect that another of the pipeline loads.
  onePass.options.fidelity = Fidelity::Loose;
  std::deque<kernel::Program> stages;
  for (const Step &step : llvm::drop_end(compilation.recipe.steps)) {
    onePass.recipe = {{step}};
    std::optional<Compiled> output = llvm::expectedToOptional(onePass.runOne(*alone.module));
    if (!output || !output->module)
      return {};
    if (output->isIdentical)
      continue;
    alone.module = std::move(output->module);
    for (const FunctionEntry &now : listFunctions(*alone.module))
      if (now.name == name)
        if (auto program = llvm::expectedToOptional(semantics::lowerResult(now.op, function.op)))
          stages.push_back(std::move(*program));
  }
  return stages;
}

} // namespace

void provePassByPass(const Compilation &compilation, mlir::ModuleOp module,
                     const FunctionEntry &function, FunctionCheck &oracles, Verdict &verdict) {
  if (compilation.recipe.steps.size() < 2 || oracles.options.oracles == Oracles::Trace ||
      !wouldGain(verdict) || !oracles.original || !oracles.transformed)
    return;
  std::deque<kernel::Program> between = findStages(compilation, module, function);
  if (between.empty())
    return;
  std::vector<const kernel::Program *> stages = {&*oracles.original};
  for (const kernel::Program &stage : between)
    stages.push_back(&stage);
  stages.push_back(&*oracles.transformed);
  Decision chain =
      proveChain(oracles.state.solver, stages,
                 {oracles.options.oracles, oracles.inputs, oracles.options.solverUnits});
  oracles.result.solverUnits += chain.solverUnits;
  if (chain.verdict.strength == Strength::Proved)
    verdict = std::move(chain.verdict);
}

} // namespace nestfuzz
