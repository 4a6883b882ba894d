#include "harness/compiler/external_tool.h"

#include "harness/process/program.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

#include <numeric>

namespace nestfuzz::subjects {
namespace {

using Status = ToolOutcome::Status;
using Outcomes = std::vector<ToolOutcome>;

constexpr llvm::StringLiteral kSplit = "// -----\n";
/// Goes before each program of a batch. It does not parse, so the tool quotes it on its unbuffered
/// standard error, which tells us whose diagnostics follow and who was running at a death.
constexpr llvm::StringLiteral kMark = "#nestfuzz_next_program ?";

/// The first error's message, without its place.
std::string firstError(llvm::StringRef errors) {
  size_t at = errors.find("error: ");
  llvm::StringRef rest = at == errors.npos ? errors : errors.substr(at).split(' ').second;
  llvm::StringRef line = rest.trim().split('\n').first;
  return line.empty() ? "failed without a message" : line.str();
}

/// The pass to blame for a death, as far as the pipeline's text tells.
std::string subjectOf(llvm::StringRef pipeline) {
  llvm::SmallVector<llvm::StringRef> groups;
  llvm::Regex onePass(R"(^([A-Za-z_.]+\()*([A-Za-z0-9_-]+)(\{[^}]*\})?\)*$)");
  return onePass.match(pipeline, &groups) ? groups[2].str() : "pipeline";
}

/// One way to call the tool. It calls every failure `PassFailed`.
class Invocation {
public:
  Invocation(llvm::StringRef tool, const process::Limits &limits, std::vector<std::string> flags)
      : tool(tool), limits(limits), flags(std::move(flags)) {
    llvm::append_range(this->flags, llvm::ArrayRef<const char *>{"--allow-unregistered-dialect",
                                                                 "--mlir-disable-threading",
                                                                 "--mlir-print-debuginfo"});
  }

  llvm::Expected<Outcomes> run(llvm::ArrayRef<llvm::StringRef> programs) const {
    std::vector<std::optional<ToolOutcome>> outcomes(programs.size());
    std::vector<size_t> pending;
    for (auto [index, program] : llvm::enumerate(programs))
      if (!program.contains("// ---") && !program.contains(kMark))
        pending.push_back(index);
    // A death ends a batch, and takes some buffered output with it.
    while (pending.size() > 1) {
      if (llvm::Error error = runBatch(programs, pending, outcomes))
        return error;
      size_t before = pending.size();
      llvm::erase_if(pending, [&](size_t index) { return outcomes[index].has_value(); });
      if (pending.size() == before)
        break;
    }
    Outcomes all;
    for (auto [program, outcome] : llvm::zip(programs, outcomes)) {
      if (!outcome)
        if (llvm::Error error = runAlone(program).moveInto(outcome))
          return error;
      all.push_back(std::move(*outcome));
    }
    return all;
  }

private:
  llvm::Expected<ToolOutcome> runAlone(llvm::StringRef program) const {
    auto result = process::runProgram(tool, flags, program, limits);
    if (!result)
      return result.takeError();
    if (result->death)
      return ToolOutcome{.status = Status::Died, .death = *result->death};
    if (result->exitCode != 0)
      return ToolOutcome{Status::PassFailed, firstError(result->errors)};
    if (result->output.empty())
      return llvm::createStringError("'" + tool + "' printed no program: is it an mlir-opt?");
    return ToolOutcome{Status::Done, std::move(result->output)};
  }

  /// Fills in the outcomes that one run of the tool on `pending` settles.
  llvm::Error runBatch(llvm::ArrayRef<llvm::StringRef> programs, llvm::ArrayRef<size_t> pending,
                       std::vector<std::optional<ToolOutcome>> &outcomes) const {
    std::string input;
    for (size_t index : pending)
      input +=
          ((input.empty() ? "" : kSplit) + kMark + "\n" + kSplit + programs[index] + "\n").str();
    std::vector<std::string> arguments = flags;
    arguments.emplace_back("--split-input-file");
    auto result = process::runProgram(tool, arguments, input, limits, kMark);
    if (!result)
      return result.takeError();

    llvm::SmallVector<llvm::StringRef> outputs, errors;
    llvm::StringRef(result->output).split(outputs, kSplit);
    llvm::StringRef(result->errors).split(errors, kMark);
    size_t started = errors.size() - 1;
    if (started == 0 || started > pending.size())
      return llvm::Error::success();
    if (result->death) {
      outcomes[pending[started - 1]] = {.status = Status::Died, .death = *result->death};
      outputs.pop_back();
    } else if (outputs.size() != 2 * pending.size()) {
      return llvm::Error::success();
    }
    for (size_t at = 0; at < started && 2 * at + 1 < outputs.size(); ++at) {
      llvm::StringRef output = outputs[2 * at + 1], diagnostics = errors[at + 1];
      if (at + 1 < started) // The last line complains of the next mark.
        diagnostics = diagnostics.rtrim().rsplit('\n').first;
      outcomes[pending[at]] =
          output.trim().empty()
              ? ToolOutcome{Status::PassFailed, firstError(afterCaret(diagnostics))}
              : ToolOutcome{Status::Done, output.str()};
    }
    return llvm::Error::success();
  }

  /// Drops the caret that the tool prints under a mark.
  static llvm::StringRef afterCaret(llvm::StringRef text) { return text.ltrim(" \n^"); }

  llvm::StringRef tool;
  process::Limits limits;
  std::vector<std::string> flags;
};

/// Runs `invocation` on the programs that are still `PassFailed`, and lets `revise` see each
/// result.
llvm::Error retryFailures(const Invocation &invocation, llvm::ArrayRef<llvm::StringRef> programs,
                          Outcomes &outcomes,
                          llvm::function_ref<void(ToolOutcome &, const ToolOutcome &)> revise) {
  std::vector<llvm::StringRef> failedPrograms;
  std::vector<ToolOutcome *> failed;
  for (auto [program, outcome] : llvm::zip(programs, outcomes)) {
    if (outcome.status == Status::PassFailed) {
      failedPrograms.push_back(program);
      failed.push_back(&outcome);
    }
  }
  auto retried = invocation.run(failedPrograms);
  if (!retried)
    return retried.takeError();
  for (auto [outcome, retry] : llvm::zip(failed, *retried))
    revise(*outcome, retry);
  return llvm::Error::success();
}

/// The tool exits alike for bad input, a failed pass and invalid output. Only running it again
/// tells them apart: without the pipeline, without the program, and without the verifier.
llvm::Error classifyFailures(llvm::StringRef tool, const std::string &pipelineFlag,
                             llvm::ArrayRef<llvm::StringRef> programs,
                             const process::Limits &limits, Outcomes &outcomes) {
  auto rejectIfFailed = [](ToolOutcome &outcome, const ToolOutcome &retry) {
    if (retry.status != Status::Done)
      outcome.status = Status::Rejected;
  };
  if (llvm::Error error = retryFailures({tool, limits, {}}, programs, outcomes, rejectIfFailed))
    return error;
  std::vector<llvm::StringRef> empty(programs.size(), "module {}");
  if (llvm::Error error =
          retryFailures({tool, limits, {pipelineFlag}}, empty, outcomes, rejectIfFailed))
    return error;
  return retryFailures({tool, limits, {pipelineFlag, "--verify-each=false"}}, programs, outcomes,
                       [](ToolOutcome &outcome, const ToolOutcome &retry) {
                         if (retry.status != Status::PassFailed)
                           outcome.status = Status::InvalidOutput;
                       });
}

} // namespace

llvm::Expected<Outcomes> runExternalTool(llvm::StringRef tool, llvm::StringRef pipeline,
                                         llvm::ArrayRef<std::string> programs,
                                         const process::Limits &limits) {
  std::vector<llvm::StringRef> texts(programs.begin(), programs.end());
  std::string pipelineFlag = ("--pass-pipeline=" + pipeline).str();
  auto outcomes = Invocation(tool, limits, {pipelineFlag}).run(texts);
  if (!outcomes)
    return outcomes;
  if (llvm::Error error = classifyFailures(tool, pipelineFlag, texts, limits, *outcomes))
    return error;
  for (ToolOutcome &outcome : *outcomes)
    if (outcome.status == Status::Died)
      outcome.death.subject = subjectOf(pipeline);
  return outcomes;
}

llvm::Expected<std::string> externalToolVersion(llvm::StringRef tool) {
  auto result = process::runProgram(tool, {"--version"}, "", {});
  if (!result)
    return result.takeError();
  llvm::SmallVector<llvm::StringRef> groups;
  if (!llvm::Regex("LLVM version ([0-9][^[:space:]]*)").match(result->output, &groups))
    return llvm::createStringError("'" + tool + " --version' names no LLVM version");
  return groups[1].str();
}

} // namespace nestfuzz::subjects
