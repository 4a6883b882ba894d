#include "harness/report/replay.h"

#include "oracles/semantics/lower.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace nestfuzz::triage {
namespace {

using interpreter::Interpreter;
using interpreter::Role;

constexpr uint64_t kMaxTracedSteps = 500'000;
constexpr size_t kMaxDifferences = 64;

std::vector<std::string> printTypes(llvm::ArrayRef<mlir::Type> types) {
  std::vector<std::string> texts;
  for (mlir::Type type : types)
    llvm::raw_string_ostream(texts.emplace_back()) << type;
  return texts;
}

std::unique_ptr<ReplayedSide> runSide(Checker &checker, llvm::StringRef text,
                                      llvm::StringRef originalText, llvm::StringRef name, Role role,
                                      Replay &replay) {
  auto module = llvm::expectedToOptional(checker.parse(text));
  auto function = module ? (*module)->lookupSymbol<mlir::FunctionOpInterface>(name) : nullptr;
  auto original = llvm::expectedToOptional(checker.parse(originalText));
  std::vector<mlir::Operation *> ops;
  auto side = std::make_unique<ReplayedSide>();
  if (!function || !original ||
      llvm::errorToBool(
          semantics::lowerResult(function, (*original)->lookupSymbol(name), nullptr, &ops)
              .moveInto(side->program)))
    return nullptr;
  for (mlir::Operation *op : ops) {
    auto location = op->getLoc()->findInstanceOf<mlir::FileLineColLoc>();
    side->lines.push_back(location ? location.getLine() : 0);
  }
  Interpreter interpreter(side->program);
  side->run = interpreter.run(replay.input,
                              {.role = role,
                               .limits = {.steps = kMaxTracedSteps},
                               .trace = true,
                               .original = role == Role::Result ? &replay.before->run : nullptr});
  if (side->run.fault && !side->run.fault->isUndefinedBehaviour())
    return nullptr;
  if (role == Role::Original) {
    replay.initialBuffers = interpreter.run(replay.input, {.limits = {.steps = 0}}).allocations;
    replay.argumentTypes = printTypes(function.getArgumentTypes());
    replay.resultTypes = printTypes(function.getResultTypes());
  }
  return side;
}

} // namespace

std::optional<Replay> replay(Checker &checker, const campaign::Finding &finding,
                             CheckOptions options) {
  // The input did not survive JSON, so the check finds it again. A tool need not run for that.
  options.subject.reset();
  options.pipeline.clear();
  options.baseline = nullptr;
  if (!options.compiler->isInProcess() && !finding.pipeline.empty())
    options.after = parseCase(finding.afterText);
  auto result = llvm::expectedToOptional(checker.check(parseCase(finding.caseText), options));
  if (!result)
    return std::nullopt;
  auto verdict = llvm::find_if(result->verdicts, [&](const Verdict &each) {
    return each.function == finding.verdict.function && each.input;
  });
  if (verdict == result->verdicts.end())
    return std::nullopt;

  Replay replay{*verdict->input};
  replay.before = runSide(checker, finding.caseText, finding.caseText, verdict->function,
                          Role::Original, replay);
  if (!replay.before)
    return std::nullopt;
  if (!finding.afterText.empty() && !replay.before->run.fault)
    replay.after = runSide(checker, finding.afterText, finding.caseText, verdict->function,
                           Role::Result, replay);
  if (!replay.after)
    return replay;
  replay.fault = replay.after->run.fault;
  if (!replay.fault)
    replay.differences = compareRuns(replay.before->execution(), replay.after->execution(),
                                     replay.input, kMaxDifferences);
  if (!replay.differences.empty() && replay.differences.front().after.cause != 0)
    replay.fault = replay.after->run.deferredFaults[replay.differences.front().after.cause - 1];
  return replay;
}

} // namespace nestfuzz::triage
