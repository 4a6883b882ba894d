#include "oracles/proof/chain.h"

#include "oracles/proof/provers.h"
#include "oracles/refinement/assumptions.h"

namespace nestfuzz {
namespace {

/// A result may do what an original may not: race, slice out of bounds, or branch on uninitialised
/// memory, as long as nothing comes of it. The next proof would then hold of any program. isl
/// grants none of that, and Z3 can only where the program has more than these instructions.
bool mayBeUndefinedAsAnOriginal(const kernel::Program &program) {
  using enum kernel::Opcode;
  bool may = false;
  for (const kernel::Function &function : program.functions)
    kernel::walk(function.body, [&](const kernel::Instruction &instruction) {
      may |= !llvm::is_contained({Constant, Scalar, Select, Shuffle, Reduce, AffineMin, AffineMax,
                                  AffineTest, For, If, Yield, Branch, CondBranch, Call, Global,
                                  Load, Store, Describe},
                                 instruction.opcode);
    });
  return may;
}

/// Whether a proof about `stage` covers all the inputs of `original`.
bool coversInputs(const kernel::Program &original, const kernel::Program &stage) {
  auto isKept = [&](const kernel::Global &global) {
    return llvm::is_contained(original.globals, global);
  };
  return llvm::all_of_zip(kernel::findSizeArguments(original), kernel::findSizeArguments(stage),
                          [](bool wasSize, bool isSize) { return wasSize || !isSize; }) &&
         llvm::all_of(stage.globals, isKept);
}

} // namespace

Decision proveChain(smt::Solver &solver, llvm::ArrayRef<const kernel::Program *> stages,
                    const DecisionOptions &options) {
  Decision decision{Verdict::ok(Strength::Tested)};
  std::vector<std::string> assumes = findAssumptions(*stages.front(), *stages.back());
  for (auto [before, after] : llvm::zip(stages, stages.drop_front())) {
    if (decision.solverUnits >= options.solverUnits || !coversInputs(*stages.front(), *before))
      return decision;
    DecisionOptions step{options.oracles, options.inputs,
                         options.solverUnits - decision.solverUnits};
    Provers provers(solver, *before, *after, step);
    Verdict verdict = after != stages.back() && mayBeUndefinedAsAnOriginal(*after)
                          ? provers.proveByIsl()
                          : provers.solve();
    decision.solverUnits += provers.spent;
    if (!isProof(verdict))
      return decision;
    for (std::string &phrase : verdict.assumes)
      if (!llvm::is_contained(assumes, phrase))
        assumes.push_back(std::move(phrase));
  }
  if (options.inputs.leaks != LeakRule::Allowed)
    assumes.emplace_back(kLeaksAreTested);
  decision.verdict = Verdict::ok(Strength::Proved);
  decision.verdict.tried = "pass by pass";
  decision.verdict.assumes = std::move(assumes);
  return decision;
}

} // namespace nestfuzz
