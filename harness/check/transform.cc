#include "harness/check/transform.h"

#include "harness/case/first_error.h"
#include "harness/case/functions.h"
#include "harness/check/roundtrip.h"
#include "harness/check/signatures.h"
#include "harness/compiler/external_tool.h"

#include "mlir/Parser/Parser.h"

namespace nestfuzz {
namespace {

using subjects::ToolOutcome;

Verdict verdictForFailure(llvm::StringRef pass, const subjects::PassFailure &failure) {
  Verdict verdict = failure.isInvalidIr
                        ? verdictForInvalidIr(pass, failure.message)
                        : Verdict::inconclusive((pass + " gave up: " + failure.message).str());
  verdict.place.stamp = failure.stamp;
  return verdict;
}

/// Keeps `module` in reach for ever, so that a leak checker does not report it.
void abandon(mlir::ModuleOp module) {
  static auto *abandoned = new std::vector<mlir::ModuleOp>;
  abandoned->push_back(module);
}

Transformed runInProcess(ContextState &state, mlir::ModuleOp module, const Pipeline &pipeline) {
  Transformed result{.module = module.clone(), .isIdentical = true};
  for (const subjects::PipelineStep &step : pipeline.steps) {
    // Comparing reads what the pass left, which may dangle.
    process::SubjectScope scope(step.pass);
    std::optional<subjects::PassFailure> failure = state.passes.run(step, *result.module);
    result.isIdentical =
        !failure && result.isIdentical && isSameCode(module, *result.module, Constants::MustStay);
    if (!failure && !result.isIdentical)
      failure = subjects::verifyResult(step, *result.module);
    if (failure) {
      if (failure->dangles)
        abandon(result.module.release());
      result.failure = verdictForFailure(step.pass, *failure);
      break;
    }
  }
  return result;
}

/// Only the tool's own verifier counts, since verifiers differ between versions.
Transformed readToolOutput(mlir::ModuleOp module, llvm::StringRef text) {
  subjects::FirstError error(module.getContext());
  mlir::ParserConfig config(module.getContext(), /*verifyAfterParse=*/false);
  Transformed result{.module = mlir::parseSourceString<mlir::ModuleOp>(text, config)};
  if (result.module)
    result.isIdentical = isSameCode(module, *result.module, Constants::MustStay);
  else
    result.failure =
        Verdict::inconclusive("the linked MLIR cannot parse the tool's output: " + error.message);
  return result;
}

llvm::Expected<Transformed> readToolOutcome(mlir::ModuleOp module, const Pipeline &pipeline,
                                            llvm::StringRef tool, const ToolOutcome &outcome) {
  switch (outcome.status) {
  case ToolOutcome::Status::Done:
    return readToolOutput(module, outcome.text);
  case ToolOutcome::Status::Rejected:
    return llvm::createStringError(tool + " rejects the program or the pipeline: " + outcome.text);
  case ToolOutcome::Status::Died:
    return Transformed{.failure = verdictForDeath(outcome.death)};
  default:
    bool isInvalidIr = outcome.status == ToolOutcome::Status::InvalidOutput;
    return Transformed{.failure = verdictForFailure(pipeline.name(), {isInvalidIr, outcome.text})};
  }
}

} // namespace

llvm::Expected<Transformed> transform(ContextState &state, mlir::ModuleOp module,
                                      const Pipeline &pipeline, const CheckOptions &options,
                                      const ToolOutcome *toolOutcome) {
  if (toolOutcome)
    return readToolOutcome(module, pipeline, options.optTool, *toolOutcome);
  if (options.optTool.empty())
    return runInProcess(state, module, pipeline);
  auto outcomes = subjects::runExternalTool(
      options.optTool, pipeline.text, subjects::printWithLocations(module, subjects::Form::Custom),
      options.processLimits);
  if (!outcomes)
    return outcomes.takeError();
  return readToolOutcome(module, pipeline, options.optTool, outcomes->front());
}

} // namespace nestfuzz
