#include "harness/cause/recognizer.h"

#include "harness/case/functions.h"
#include "harness/cause/facts/facts.h"
#include "harness/cause/proposal.h"
#include "harness/cause/rewriting.h"
#include "harness/compiler/workspace.h"

namespace nestfuzz {
namespace {

namespace json = llvm::json;
using Program = mlir::OwningOpRef<mlir::ModuleOp>;

/// Null if the step fails.
Program runStep(const Recognizer &recognizer, mlir::ModuleOp module, const Step &step) {
  auto outputs = llvm::expectedToOptional(recognizer.options.compiler->run(
      recognizer.checker.workspace(), module, {{step}},
      {.limits = recognizer.options.processLimits, .fidelity = Fidelity::Loose}));
  return outputs ? std::move(outputs->front().module) : nullptr;
}

/// Shows `visit` each step with the IR that reaches it, until it returns true or a step fails.
void followSteps(const Recognizer &recognizer, mlir::ModuleOp module, llvm::ArrayRef<Step> steps,
                 llvm::function_ref<bool(mlir::ModuleOp, const Step &)> visit) {
  Program held;
  for (const Step &step : steps) {
    if (visit(module, step) || &step == &steps.back())
      return;
    held = runStep(recognizer, module, step);
    if (!held)
      return;
    module = *held;
  }
}

/// A fold or a pattern may meet its trigger only in what earlier ones have made of `program`.
Match matchRewritten(const Recognizer &recognizer, mlir::ModuleOp program, const Step &step,
                     const Verdict &finding) {
  cause::FailureClass failure = cause::classOf(finding.kind);
  // The same rewrites would end this process too.
  if (failure > cause::FailureClass::InvalidIr || cause::mayUseErasedValue(finding) ||
      !recognizer.known.hasBugOfRewrite(step.pass, failure))
    return {};
  Match match;
  auto holdsTrigger = [&](mlir::ModuleOp form) {
    cause::Survey survey(form);
    match = recognizer.known.match({survey, step, &finding, nullptr, true});
    return !match.bugs.empty();
  };
  Program inlined =
      step.pass == "inline"
          ? runStep(recognizer, program, {step.anchors, step.pass, {{"default-pipeline", "''"}}})
          : nullptr;
  if (!inlined || !holdsTrigger(*inlined))
    cause::followRewrites(inlined ? *inlined : program, step.pass, holdsTrigger);
  return match;
}

enum class Depth : uint8_t { Quick, Full };

/// The finding's function with what it reaches; null if the module has no other.
Program isolate(mlir::ModuleOp module, const Verdict &finding) {
  std::vector<FunctionEntry> functions = listFunctions(module);
  auto function = llvm::find_if(
      functions, [&](const FunctionEntry &each) { return each.name == finding.function; });
  if (functions.size() < 2 || function == functions.end())
    return nullptr;
  mlir::SymbolTableCollection symbols;
  return std::move(Extract(module, *function, symbols).module);
}

Recognition recognizeIn(const Recognizer &recognizer, mlir::ModuleOp module,
                        const CaseHeader &header, const Verdict &finding, Depth depth) {
  std::vector<Step> steps = stepsOf(header);
  // A tool does not say which of its passes it died in.
  auto lastSuspect = llvm::find_if(
      llvm::reverse(steps), [&](const Step &step) { return step.pass == finding.blame.culprit; });
  bool isAnySuspect = lastSuspect == steps.rend();
  if (!isAnySuspect)
    steps.erase(lastSuspect.base(), steps.end());

  // An earlier pass may fail on another function, and still pass this one on.
  Program alone = steps.size() > 1 ? isolate(module, finding) : nullptr;
  Recognition recognition;
  followSteps(
      recognizer, alone ? *alone : module, steps, [&](mlir::ModuleOp program, const Step &step) {
        if (!isAnySuspect && step.pass != finding.blame.culprit)
          return false;
        cause::Survey survey(program);
        cause::Scene scene{survey, step, &finding};
        std::optional<Program> output;
        auto makeOutput = [&]() -> mlir::Operation * {
          return (output ? *output : output.emplace(runStep(recognizer, program, step))).get();
        };
        if (depth == Depth::Full) {
          scene.output = makeOutput;
          recognition.proposal = cause::proposeTrigger(scene);
        }
        Match &match = recognition;
        match = recognizer.known.match(scene);
        if (match.bugs.empty())
          match = matchRewritten(recognizer, program, step, finding);
        return !recognition.bugs.empty();
      });
  return recognition;
}

Recognition recognizeCase(const Recognizer &recognizer, const Case &input, const Verdict &finding,
                          Depth depth) {
  Checker &checker = recognizer.checker;
  std::optional<Program> module;
  {
    process::SubjectScope scope("parser");
    module = llvm::expectedToOptional(checker.parse(input.text));
  }
  if (!module)
    return {};
  checker.workspace().stamp(**module);
  Recognition recognition = recognizeIn(recognizer, **module, input.header, finding, depth);
  if (depth == Depth::Quick || recognition.bugs.empty() || finding.input ||
      cause::classOf(finding.kind) != cause::FailureClass::WrongCode)
    return recognition;

  CheckOptions again = recognizer.options;
  again.baseline = nullptr;
  again.pipeline.clear();
  again.oracles = Oracles::Trace;
  again.function = finding.function;
  auto result = llvm::expectedToOptional(checker.checkModule(**module, input.header, again));
  const Verdict *witnessed = result ? result->firstFinding() : nullptr;
  return witnessed && witnessed->signature == finding.signature
             ? recognizeIn(recognizer, **module, input.header, *witnessed, Depth::Full)
             : recognition;
}

} // namespace

Match Recognizer::matchQuickly(mlir::ModuleOp module, const CaseHeader &header,
                               const Verdict &finding) const {
  if (known.empty())
    return {};
  return recognizeIn(*this, module, header, finding, Depth::Quick);
}

std::optional<unsigned> Recognizer::findFatalBug(mlir::ModuleOp module,
                                                 const CaseHeader &header) const {
  std::optional<unsigned> bug;
  followSteps(*this, module, stepsOf(header), [&](mlir::ModuleOp program, const Step &step) {
    bug = known.foresee(program, step).fatalBug;
    return bug.has_value();
  });
  return bug;
}

Recognition Recognizer::recognize(const Case &input, const Verdict &finding) const {
  auto ask = [&](Depth depth) {
    process::ChildResult child = process::runInChild(options.processLimits, [&](auto &out) {
      Recognition found = recognizeCase(*this, input, finding, depth);
      out << json::Value(json::Array{found.bugs, found.best, json::fixUTF8(found.trigger),
                                     json::fixUTF8(found.proposal)});
    });
    return llvm::expectedToOptional(json::parse(child.output));
  };
  std::optional<json::Value> answer = ask(Depth::Full);
  // A pass that reads freed memory may die this time, which must not make its finding new.
  if (!answer)
    answer = ask(Depth::Quick);
  if (!answer) {
    // What kills the parser may still be known by its signature.
    cause::Survey nothing;
    return {known.match({nothing, {}, &finding})};
  }
  const json::Array &parts = *answer->getAsArray();
  auto bugsIn = [](const json::Value &list) {
    BugSet bugs;
    for (const json::Value &index : *list.getAsArray())
      bugs.push_back(*index.getAsInteger());
    return bugs;
  };
  return {{bugsIn(parts[0]), bugsIn(parts[1]), parts[2].getAsString()->str()},
          parts[3].getAsString()->str()};
}

} // namespace nestfuzz
