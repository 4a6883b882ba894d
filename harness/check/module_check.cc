#include "harness/check/module_check.h"

#include "harness/case/unread.h"
#include "harness/check/blame.h"
#include "harness/check/roundtrip.h"
#include "harness/check/signatures.h"
#include "oracles/semantics/lower.h"

namespace nestfuzz {

ModuleCheck::ModuleCheck(Checker::State &state, mlir::ModuleOp module, llvm::ArrayRef<Place> places,
                         const CaseHeader &header, const CheckOptions &options,
                         CheckObserver *observer, CaseResult &result)
    : workspace(*state.workspace), module(module), places(places), options(options), result(result),
      oracles(state, options, header, observer, result), functions(listFunctions(module)),
      functionsInModule(functions.size()) {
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
  bool isAtFunction = stage == Checkpoint::Stage::Function;
  position.functionCount = isAtFunction ? functions.size() : functionsInModule;
  bool isOneFunction = isAtFunction || (functionsInModule == 1 && !functions.empty());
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
  verdict.pipeline = position.pipeline;
  if (function)
    verdict.function = function->name;
  if (function && verdict.place.stamp == kernel::kNoStamp)
    verdict.place.stamp = semantics::stampOf(function->op->getLoc());
  verdict.place = locate(verdict.place.stamp);
  for (Note &note : verdict.notes)
    note.place = locate(note.place.stamp);
  if (oracles.observer)
    oracles.observer->onVerdict(verdict);
  result.verdicts.push_back(std::move(verdict));
  if (options.wantsTable)
    result.tables.push_back(std::exchange(oracles.rows, {}));
}

void ModuleCheck::forEachRow(
    llvm::function_ref<std::optional<Verdict>(const FunctionEntry *)> check) {
  for (; position.function < functions.size(); ++position.function) {
    reach(Checkpoint::Stage::Function);
    const FunctionEntry &function = functions[position.function];
    std::optional<std::string> why = hasUnread ? findUnread(function.op, symbols) : std::nullopt;
    record(why ? Verdict::inconclusive(*why) : *check(&function), &function);
  }
  if (!options.function.empty())
    return;
  if (std::optional<Verdict> rest = check(nullptr))
    record(std::move(*rest), nullptr);
}

llvm::Error ModuleCheck::checkPipeline(const Recipe &recipe) {
  oracles.fitInputsTo(recipe);
  Compilation compilation = Compilation::ofTested(workspace, recipe, options);
  Compiled output{.status = Compiled::Status::GaveUp};
  if (!position.isAlone) {
    reach(Checkpoint::Stage::Module);
    if (llvm::Error error = compilation.runOne(module).moveInto(output))
      return error;
  }
  PassCheck pass(oracles, module, std::move(output), &compilation);
  if (llvm::Error error = pass.refusal())
    return error;
  if (position.isAlone) {
    pass.isFailureUnexplained = position.moduleFailure.has_value();
    pass.failure = position.moduleFailure.value_or(*pass.failure);
  }
  position.isAlone = pass.failure.has_value();
  forEachRow([&](const FunctionEntry *function) {
    std::optional<Verdict> verdict = function ? pass.check(*function) : pass.checkTheRest();
    result.afterText += pass.takeText();
    if (!verdict || !verdict->isFinding())
      return verdict;
    blamePasses(compilation, {{module, function, &*verdict}}, options.inputs.limits);
    if (options.baseline)
      if (llvm::Error error = consultBaseline(recipe, function, *verdict))
        result.errors.push_back(llvm::toString(std::move(error)));
    return verdict;
  });
  return llvm::Error::success();
}

llvm::Error ModuleCheck::consultBaseline(const Recipe &recipe, const FunctionEntry *function,
                                         Verdict &finding) {
  if (!baseline) {
    baselineCompilation.emplace(Compilation::ofBaseline(workspace, recipe, options));
    auto output = baselineCompilation->runOne(module);
    if (!output)
      return output.takeError();
    baselineOracles.emplace(oracles.forBaseline(baselineResult));
    baseline.emplace(*baselineOracles, module, std::move(*output), &*baselineCompilation);
  }
  llvm::Error error = askBaseline(*baseline, function, finding);
  result.baselineText += baseline->takeText();
  return error;
}

void ModuleCheck::checkPair(mlir::OwningOpRef<mlir::ModuleOp> after) {
  PassCheck pass(oracles, module, {.module = std::move(after)}, nullptr);
  result.afterText += pass.takeText();
  forEachRow([&](const FunctionEntry *function) {
    std::optional<Verdict> verdict = function ? pass.check(*function) : pass.checkTheRest();
    if (verdict && verdict->isFinding())
      attributeToPass("pair", *verdict);
    return verdict;
  });
}

Verdict ModuleCheck::checkForms(const FunctionEntry &function) {
  Extract unit(module, function, symbols);
  Verdict weakest = Verdict::ok(Strength::Unchanged);
  if (auto flaw = subjects::findAcceptedFlaw(unit.function.op)) {
    weakest =
        Verdict::finding(FindingKind::InvalidIr, "accepts-" + signatureWords(flaw->description),
                         "the verifier accepts " + flaw->description);
    weakest.place.stamp = flaw->stamp;
    attributeToPass("verifier", weakest);
    return weakest;
  }
  for (Form form : kForms) {
    std::string pass = ("roundtrip-" + nameOf(form)).str();
    auto parsed = subjects::roundTrip(*unit.module, form);
    if (!parsed)
      return verdictForInvalidIr(pass, llvm::toString(parsed.takeError()));
    PassCheck reread(oracles, *unit.module, {.module = std::move(*parsed)}, nullptr);
    Verdict verdict = reread.check(unit.function);
    if (verdict.isFinding()) {
      attributeToPass(pass, verdict);
      result.afterText += reread.takeText();
      return verdict;
    }
    if (weakest.outcome == Outcome::Ok &&
        (verdict.outcome != Outcome::Ok || verdict.strength != Strength::Unchanged))
      weakest = std::move(verdict);
  }
  return weakest;
}

void ModuleCheck::checkRoundtrip() {
  forEachRow([&](const FunctionEntry *function) {
    return function ? std::optional(checkForms(*function)) : std::nullopt;
  });
}

void ModuleCheck::checkAnalysis(Subject subject) {
  forEachRow([&](const FunctionEntry *function) -> std::optional<Verdict> {
    if (!function)
      return std::nullopt;
    Verdict verdict = oracles.analyse(subject, {function->op, symbols},
                                      [&](kernel::Stamp stamp) { return locate(stamp); });
    if (verdict.isFinding())
      attributeToPass(nameOf(subject), verdict);
    return verdict;
  });
}

} // namespace nestfuzz
