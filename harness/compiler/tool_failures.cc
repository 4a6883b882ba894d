#include "harness/compiler/tool_failures.h"

#include "harness/case/script.h"

namespace nestfuzz {
namespace {

using Answer = ToolAnswer::Status;
using Status = Compiled::Status;

bool diedIn(const ToolAnswer &answer, llvm::StringRef function) {
  return answer.status == Answer::Died && llvm::is_contained(answer.death.frames, function);
}

/// Whether the pass came to its end, and the tool crashed on what it had left.
bool crashedAfterPass(const ToolAnswer &answer) {
  return answer.death.cause == process::Death::Cause::Crash &&
         (diedIn(answer, "mlir::verify") || !diedIn(answer, "mlir::PassManager::run"));
}

/// The generic printer takes any IR but one that points into freed memory.
bool showsErasedValue(const ToolAnswer &unverified) {
  return diedIn(unverified, "mlir::Operation::print") ||
         llvm::StringRef(unverified.text).contains("<<UNKNOWN SSA VALUE>>");
}

class FailureExplainer {
public:
  FailureExplainer(const Tool &tool, std::vector<ToolFailure> failures, const RunOptions &options)
      : tool(tool), open(std::move(failures)), options(options) {}

  llvm::Error explain(const Recipe &recipe) {
    if (llvm::Error error = settleEarlierPasses(recipe))
      return error;
    std::string pass = recipe.steps.empty() ? "pipeline" : recipe.steps.back().pass;
    for (ToolFailure &failure : open) {
      bool hasDied = failure.answer.status == Answer::Died;
      *failure.result = {.status = hasDied ? Status::Died : Status::GaveUp,
                         .message = failure.answer.text,
                         .pass = pass,
                         .death = failure.answer.death};
      failure.result->death.subject = pass;
    }
    std::erase_if(open, [](const ToolFailure &failure) {
      return failure.answer.status == Answer::Died && !crashedAfterPass(failure.answer);
    });
    if (llvm::Error error = settleInvalidOutputs(recipe))
      return error;
    if (llvm::Error error = settleRefusedPrograms())
      return error;
    if (open.empty())
      return llvm::Error::success();
    // A script may well fail on an empty module.
    Recipe probe = recipe;
    if (recipe.has(kPreloadPass) || llvm::StringRef(open.front().program).contains("transform."))
      std::erase_if(probe.steps, [](const Step &step) { return step.pass == kInterpreterPass; });
    auto empty = askTool(tool, {pipelineFlag(probe)}, {"module {}"}, options.limits);
    if (empty && empty->front().status != Answer::Printed)
      for (ToolFailure &failure : open)
        failure.result->status = Status::RefusedRecipe;
    return empty.takeError();
  }

private:
  /// Runs the open failures with `flags`, and closes those for which `settle` says so.
  llvm::Error retry(std::vector<std::string> flags,
                    llvm::function_ref<bool(ToolFailure &, const ToolAnswer &)> settle) {
    auto programs = llvm::map_to_vector(open, [](const ToolFailure &each) { return each.program; });
    auto answers = askTool(tool, std::move(flags), programs, options.limits);
    if (!answers)
      return answers.takeError();
    std::vector<ToolFailure> retried = std::exchange(open, {});
    for (auto [failure, answer] : llvm::zip(retried, *answers))
      if (!settle(failure, answer))
        open.push_back(std::move(failure));
    return llvm::Error::success();
  }

  llvm::Error settleEarlierPasses(Recipe recipe) {
    if (recipe.steps.size() < 2)
      return llvm::Error::success();
    recipe.steps.pop_back();
    std::vector<ToolFailure> earlier;
    auto takeIfFailed = [&](ToolFailure &failure, const ToolAnswer &answer) {
      if (answer.status != Answer::Printed)
        earlier.push_back({failure.program, answer, failure.result});
      return answer.status != Answer::Printed;
    };
    if (llvm::Error error = retry({pipelineFlag(recipe)}, takeIfFailed))
      return error;
    return explainFailures(tool, recipe, std::move(earlier), options);
  }

  llvm::Error settleInvalidOutputs(const Recipe &recipe) {
    return retry({pipelineFlag(recipe), "--verify-each=false", "--mlir-print-op-generic",
                  "--mlir-print-assume-verified", "--mlir-print-local-scope"},
                 [&](ToolFailure &failure, const ToolAnswer &unverified) {
                   Compiled &result = *failure.result;
                   if (showsErasedValue(unverified)) {
                     result = {Status::Invalid, kErasedValueUsed.str(), result.pass};
                   } else if (result.status != Status::Died &&
                              unverified.status != Answer::Failed) {
                     result.status = Status::Invalid;
                     result.invalidText = options.keepsInvalidText ? unverified.text : "";
                   }
                   return result.status != Status::GaveUp;
                 });
  }

  llvm::Error settleRefusedPrograms() {
    return retry({}, [&](ToolFailure &failure, const ToolAnswer &parsed) {
      if (parsed.status != Answer::Printed)
        failure.result->status = Status::RefusedProgram;
      return parsed.status != Answer::Printed;
    });
  }

  const Tool &tool;
  std::vector<ToolFailure> open;
  const RunOptions &options;
};

} // namespace

llvm::Error explainFailures(const Tool &tool, const Recipe &recipe,
                            std::vector<ToolFailure> failures, const RunOptions &options) {
  return FailureExplainer(tool, std::move(failures), options).explain(recipe);
}

} // namespace nestfuzz
