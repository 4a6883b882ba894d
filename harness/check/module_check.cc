#include "harness/check/module_check.h"

#include "harness/check/blame.h"
#include "harness/check/roundtrip.h"
#include "harness/check/signatures.h"
#include "oracles/semantics/lower.h"

namespace nestfuzz {
namespace {

/// Finds the functions of a pass's result by name.
class Counterparts {
public:
  explicit Counterparts(mlir::ModuleOp module) {
    for (const FunctionEntry &function : listFunctions(module))
      byName[function.name] = function.op;
  }

  Verdict compare(Judge &judge, const FunctionEntry &function, mlir::SymbolTableCollection &old) {
    mlir::Operation *counterpart = byName.lookup(function.name);
    if (!counterpart)
      return Verdict::inconclusive("the result has no function of this name");
    return judge.compare({function.op, old}, {counterpart, symbols});
  }

private:
  llvm::StringMap<mlir::Operation *> byName;
  mlir::SymbolTableCollection symbols;
};

/// One function in a module of its own.
struct Unit {
  Unit(mlir::ModuleOp source, const FunctionEntry &original, mlir::SymbolTableCollection &old)
      : module(extractFunction(source, original.op, old)),
        function(*llvm::find_if(listFunctions(*module), [&](const FunctionEntry &copy) {
          return copy.op->getLoc() == original.op->getLoc();
        })) {}

  mlir::OwningOpRef<mlir::ModuleOp> module;
  FunctionEntry function;
  mlir::SymbolTableCollection symbols;
};

/// A pass that sees the module may drop such a function, or fit it to its callers.
bool isAtMercyOfCallers(const FunctionEntry &function, const Pipeline &pipeline) {
  return mlir::SymbolTable::getSymbolVisibility(function.op) !=
             mlir::SymbolTable::Visibility::Public &&
         llvm::any_of(pipeline.steps, [](const auto &step) { return step.seesModule; });
}

} // namespace

ModuleCheck::ModuleCheck(Checker::State &state, mlir::ModuleOp module, llvm::ArrayRef<Place> places,
                         const CaseHeader &header, const CheckOptions &options,
                         CheckObserver *observer, CaseResult &result)
    : state(*state.mlir), module(module), places(places), options(options), result(result),
      judge{state.solver, options, options.inputs, observer, result},
      functions(listFunctions(module)) {
  if (judge.inputs.firstArguments.empty())
    judge.inputs.firstArguments = header.args;
  if (!options.function.empty())
    llvm::erase_if(functions, [&](const auto &each) { return each.name != options.function; });
}

void ModuleCheck::resumeAt(const Checkpoint &start, CheckpointListener onCheckpoint) {
  position = start;
  listener = onCheckpoint;
}

void ModuleCheck::reach(Checkpoint::Stage stage) {
  if (!listener)
    return;
  position.stage = stage;
  position.functionCount = functions.size();
  bool isOneFunction = stage == Checkpoint::Stage::Function || functions.size() == 1;
  position.name = isOneFunction ? functions[position.function].name : "";
  position.place = isOneFunction
                       ? locate(semantics::stampOf(functions[position.function].op->getLoc()))
                       : Place{};
  listener(position, result);
}

Place ModuleCheck::locate(kernel::Stamp stamp) const {
  Place place = stamp < places.size() ? places[stamp] : Place{};
  place.stamp = stamp;
  return place;
}

void ModuleCheck::record(Verdict verdict, const FunctionEntry *function) {
  if (function)
    verdict.function = function->name;
  if (function && verdict.place.stamp == kernel::kNoStamp)
    verdict.place.stamp = semantics::stampOf(function->op->getLoc());
  verdict.place = locate(verdict.place.stamp);
  for (Note &note : verdict.notes)
    note.place = locate(note.place.stamp);
  if (judge.observer)
    judge.observer->onVerdict(verdict);
  result.verdicts.push_back(std::move(verdict));
  if (options.wantsTable)
    result.tables.push_back(std::exchange(judge.rows, {}));
}

void ModuleCheck::forEachFunction(llvm::function_ref<Verdict(const FunctionEntry &)> check) {
  for (; position.function < functions.size(); ++position.function) {
    reach(Checkpoint::Stage::Function);
    record(check(functions[position.function]), &functions[position.function]);
  }
}

void ModuleCheck::finishWith(Transformed &transformed, const Pipeline &pipeline) {
  if (!transformed.module)
    return;
  // What a pass left may be broken enough to crash the printer or the destructor.
  process::SubjectScope scope(transformed.failure && options.optTool.empty() ? pipeline.name()
                                                                             : "");
  if (options.keepAfterText)
    result.afterText += transformed.failure ? printInvalidProgram(*transformed.module)
                                            : printProgram(*transformed.module);
  transformed.module = nullptr;
}

llvm::Error ModuleCheck::checkPipeline(const Pipeline &pipeline) {
  judge.inputs.longTrip =
      std::max(judge.inputs.longTrip, 2 * subjects::largestFactorIn(pipeline.text) + 5);
  if (!position.isAlone) {
    reach(Checkpoint::Stage::Module);
    auto whole = transform(state, module, pipeline, options, options.toolOutcome);
    if (!whole)
      return whole.takeError();
    if (!whole->failure) {
      if (whole->isIdentical && !options.forceOracles)
        forEachFunction([&](const auto &each) { return judge.passUnchanged({each.op, symbols}); });
      else
        compareFunctions(*whole->module, &pipeline);
      finishWith(*whole, pipeline);
      return llvm::Error::success();
    }
    result.changed |= whole->failure->isFinding();
    if (functions.size() <= 1 || options.toolOutcome) {
      record(*whole->failure, functions.size() == 1 ? &functions.front() : nullptr);
      finishWith(*whole, pipeline);
      return llvm::Error::success();
    }
    position.isAlone = true;
    position.moduleFailure = whole->failure;
  }
  forEachFunction([&](const FunctionEntry &function) { return checkAlone(function, pipeline); });
  if (position.moduleFailure)
    record(*position.moduleFailure, nullptr);
  return llvm::Error::success();
}

Verdict ModuleCheck::checkAlone(const FunctionEntry &function, const Pipeline &pipeline) {
  Unit unit(module, function, symbols);
  auto alone = transform(state, *unit.module, pipeline, options);
  if (!alone)
    return Verdict::inconclusive(llvm::toString(alone.takeError()));
  if (alone->failure && position.moduleFailure &&
      (alone->failure->isFinding() || !position.moduleFailure->isFinding()))
    position.moduleFailure.reset();
  Verdict verdict = alone->failure
                        ? *alone->failure
                        : Counterparts(*alone->module).compare(judge, unit.function, unit.symbols);
  if (verdict.isFinding() && !alone->failure)
    verdict = attribute(std::move(verdict), function, pipeline);
  finishWith(*alone, pipeline);
  return verdict;
}

void ModuleCheck::compareFunctions(mlir::ModuleOp after, const Pipeline *pipeline) {
  Counterparts counterparts(after);
  forEachFunction([&](const FunctionEntry &function) {
    Verdict verdict = counterparts.compare(judge, function, symbols);
    if (pipeline && verdict.outcome != Outcome::Ok && isAtMercyOfCallers(function, *pipeline))
      return checkAlone(function, *pipeline);
    if (verdict.isFinding() && pipeline)
      return attribute(std::move(verdict), function, *pipeline);
    if (verdict.isFinding())
      attributeToPass("pair", verdict);
    return verdict;
  });
  if (hasStrayOps(module) && !isSameCode(module, after, Constants::MayMove))
    record(Verdict::inconclusive("unsupported: ops outside a function"), nullptr);
}

Verdict ModuleCheck::attribute(Verdict finding, const FunctionEntry &function,
                               const Pipeline &pipeline) {
  if (pipeline.steps.size() > 1 && finding.input) {
    Unit unit(module, function, symbols);
    if (auto blamed =
            blamePass(state, *unit.module, unit.function.name, pipeline, *finding.input, options)) {
      blamed->tried = std::move(finding.tried);
      return *blamed;
    }
  }
  attributeToPass(pipeline.name(), finding);
  return finding;
}

void ModuleCheck::checkPair(mlir::ModuleOp after) {
  if (options.keepAfterText)
    result.afterText += printProgram(after);
  compareFunctions(after, nullptr);
}

Verdict ModuleCheck::checkForms(const FunctionEntry &function) {
  Unit unit(module, function, symbols);
  Verdict weakest = Verdict::ok(Strength::Unchanged);
  if (auto flaw = subjects::findAcceptedFlaw(unit.function.op)) {
    weakest =
        Verdict::finding(FindingKind::InvalidIr, "accepts-" + signatureWords(flaw->description),
                         "the verifier accepts " + flaw->description);
    weakest.place.stamp = flaw->stamp;
    attributeToPass("verifier", weakest);
    return weakest;
  }
  for (subjects::Form form : subjects::kForms) {
    std::string pass = ("roundtrip-" + nameOf(form)).str();
    auto parsed = subjects::roundTrip(*unit.module, form);
    if (!parsed)
      return verdictForInvalidIr(pass, llvm::toString(parsed.takeError()));
    Verdict verdict = Counterparts(**parsed).compare(judge, unit.function, unit.symbols);
    if (verdict.isFinding()) {
      attributeToPass(pass, verdict);
      result.afterText += options.keepAfterText ? printProgram(**parsed) : "";
      return verdict;
    }
    if (weakest.outcome == Outcome::Ok &&
        (verdict.outcome != Outcome::Ok || verdict.strength != Strength::Unchanged))
      weakest = std::move(verdict);
  }
  return weakest;
}

void ModuleCheck::checkRoundtrip() {
  forEachFunction([&](const FunctionEntry &function) { return checkForms(function); });
}

void ModuleCheck::checkAnalysis(Subject subject) {
  forEachFunction([&](const FunctionEntry &function) {
    Verdict verdict = judge.analyse(subject, {function.op, symbols},
                                    [&](kernel::Stamp stamp) { return locate(stamp); });
    if (verdict.isFinding())
      attributeToPass(nameOf(subject), verdict);
    return verdict;
  });
}

} // namespace nestfuzz
