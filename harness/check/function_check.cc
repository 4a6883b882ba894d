#include "harness/check/function_check.h"

#include "harness/case/functions.h"
#include "harness/check/analyses.h"
#include "oracles/proof/decision.h"
#include "oracles/refinement/trace_oracle.h"
#include "oracles/semantics/lower.h"

namespace nestfuzz {
namespace {

/// Gives the reason if `function` has no meaning here.
std::optional<std::string> lowerInto(std::optional<kernel::Program> &program,
                                     FunctionInModule function,
                                     std::vector<mlir::Operation *> *sourceOps = nullptr,
                                     semantics::ValueIdMap *sourceValues = nullptr) {
  program.reset();
  if (llvm::Error error = semantics::lower(function.op, &function.symbols, sourceOps, sourceValues)
                              .moveInto(program))
    return llvm::toString(std::move(error));
  return std::nullopt;
}

/// The oracles take a variable's contents for an input and an output, which a new one's are not.
const kernel::Global *findNewVariable(const kernel::Program &result, FunctionInModule before,
                                      FunctionInModule after) {
  for (const kernel::Global &global : result.globals) {
    auto lookUp = [&](FunctionInModule function) {
      return function.symbols.lookupNearestSymbolFrom(
          function.op, mlir::StringAttr::get(function.op->getContext(), global.name));
    };
    if (!global.keepsInitialValue && !lookUp(before) && lookUp(after))
      return &global;
  }
  return nullptr;
}

/// A pass may hand work to a library, whose functions mean nothing here.
std::optional<llvm::StringRef> findNewExternal(FunctionInModule before, FunctionInModule after) {
  for (mlir::Operation *reached : findReached(after.op, after.symbols))
    if (auto function = mlir::dyn_cast<mlir::FunctionOpInterface>(reached);
        function && function.isExternal() &&
        !before.symbols.lookupNearestSymbolFrom(before.op, function.getNameAttr()))
      return function.getName();
  return std::nullopt;
}

} // namespace

FunctionCheck::FunctionCheck(Checker::State &state, const CheckOptions &options,
                             const CaseHeader &header, CheckObserver *observer, CaseResult &result)
    : state(state), options(options), inputs(options.inputs), observer(observer), result(result) {
  if (inputs.firstArguments.empty())
    inputs.firstArguments = header.args;
}

void FunctionCheck::fitInputsTo(const Recipe &recipe) {
  inputs.longTrip = std::max(inputs.longTrip, 2 * recipe.largestFactor() + 5);
}

FunctionCheck FunctionCheck::forBaseline(CaseResult &scratch) const {
  FunctionCheck other(state, options, {}, nullptr, scratch);
  other.inputs = inputs;
  return other;
}

Verdict FunctionCheck::compare(FunctionInModule before, FunctionInModule after) {
  auto reachesSame = [&, old = findReached(before.op, before.symbols),
                      now = findReached(after.op, after.symbols)](Constants constants) {
    return llvm::all_of_zip(old, now,
                            [&](auto *lhs, auto *rhs) { return isSameCode(lhs, rhs, constants); });
  };
  if (!reachesSame(Constants::MayMove))
    result.changed = true;
  else if (!options.forceOracles && reachesSame(Constants::MustStay) &&
           haveSameDataLayout(before.op, after.op))
    return passUnchanged(before);

  if (std::optional<std::string> reason = lowerInto(original, before))
    return Verdict::inconclusive(*reason);
  transformed.reset();
  if (llvm::Error error =
          semantics::lowerResult(after.op, before.op, &after.symbols).moveInto(transformed)) {
    isResultUnknown = true;
    return Verdict::inconclusive(llvm::toString(std::move(error)) + ", in the result");
  }
  isResultUnknown = !haveSameInterface(*original, *transformed);
  if (observer)
    observer->onPrograms(*original, &*transformed);

  auto observe = [&](const interpreter::Run &run) {
    if (observer)
      observer->onRun(*original, run);
  };
  Decision decision =
      decide(state.solver, *original, *transformed,
             {options.oracles, inputs, options.solverUnits, options.smtDump}, observe);
  result.solverUnits += decision.solverUnits;
  if (decision.verdict.isFinding()) {
    if (const kernel::Global *added = findNewVariable(*transformed, before, after))
      return Verdict::inconclusive("the result keeps state in a new global, @" + added->name);
    if (std::optional<llvm::StringRef> added = findNewExternal(before, after))
      return Verdict::inconclusive("the result calls a new function without a body, @" +
                                   added->str());
  }
  return std::move(decision.verdict);
}

Verdict FunctionCheck::passUnchanged(FunctionInModule function) {
  if (observer && !lowerInto(original, function))
    observer->onPrograms(*original, nullptr);
  return Verdict::ok(Strength::Unchanged);
}

Verdict FunctionCheck::analyse(Subject subject, FunctionInModule function,
                               llvm::function_ref<Place(kernel::Stamp)> locate) {
  std::vector<mlir::Operation *> sourceOps;
  semantics::ValueIdMap sourceValues;
  if (std::optional<std::string> reason = lowerInto(original, function, &sourceOps, &sourceValues))
    return Verdict::inconclusive(*reason);
  if (llvm::any_of(sourceValues, [](auto entry) {
        return mlir::isa<mlir::TensorType>(
            mlir::Value::getFromOpaquePointer(entry.first).getType());
      }))
    return Verdict::inconclusive("unsupported: tensors, which have no dependences or effects");
  auto observe = [&](const interpreter::Run &run) { observer->onRun(*original, run); };
  AnalysisRequest request{*original, sourceOps,    sourceValues,
                          inputs,    state.solver, options.solverUnits};
  if (options.wantsTable)
    request.locateForTable = locate;
  if (observer) {
    observer->onPrograms(*original, nullptr);
    request.observe = observe;
  }
  AnalysisResult analysed =
      subject == Subject::Dependence ? checkDependences(request) : checkEffects(request);
  result.solverUnits += analysed.solverUnits;
  rows = std::move(analysed.rows);
  return std::move(analysed.verdict);
}

std::optional<Verdict> compareOn(mlir::Operation *before, mlir::Operation *after,
                                 const kernel::Input &input, const interpreter::Limits &limits) {
  auto old = llvm::expectedToOptional(semantics::lower(before));
  auto now = llvm::expectedToOptional(semantics::lowerResult(after, before));
  if (!old || !now)
    return std::nullopt;
  Verdict verdict = checkTracesOn(*old, *now, input, limits);
  return verdict.isFinding() ? std::optional(std::move(verdict)) : std::nullopt;
}

} // namespace nestfuzz
