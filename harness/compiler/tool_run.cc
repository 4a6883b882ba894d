#include "harness/compiler/tool_run.h"

#include "llvm/ADT/StringExtras.h"

namespace nestfuzz {
namespace {

using llvm::StringRef;
using Status = ToolAnswer::Status;

constexpr llvm::StringLiteral kSplit = "// -----\n";
/// Goes before each program of a batch. It does not parse, so the tool quotes it on its unbuffered
/// standard error, which tells us whose diagnostics follow and who was running at a death.
constexpr llvm::StringLiteral kMark = "#nestfuzz_next_program ?";

ToolAnswer failure(StringRef errors) {
  size_t at = errors.find("error: ");
  StringRef rest = at == errors.npos ? errors : errors.substr(at).split(' ').second;
  StringRef line = rest.trim().split('\n').first;
  return {Status::Failed, line.empty() ? "failed without a message" : line.str()};
}

struct Invocation {
  const Tool &tool;
  std::vector<std::string> flags;
  const process::Limits &limits;

  llvm::Expected<ToolAnswer> runAlone(StringRef program) const {
    auto result = tool.run(flags, program, limits);
    if (!result)
      return result.takeError();
    if (result->death)
      return ToolAnswer{.status = Status::Died, .death = *result->death};
    if (result->exitCode != 0)
      return failure(result->errors);
    return ToolAnswer{Status::Printed, std::move(result->output)};
  }

  /// Fills in the answers that one run of the tool on `pending` settles.
  llvm::Error runBatch(llvm::ArrayRef<std::string> programs, llvm::ArrayRef<size_t> pending,
                       std::vector<std::optional<ToolAnswer>> &answers) const {
    std::string input;
    for (size_t index : pending)
      input +=
          ((input.empty() ? "" : kSplit) + kMark + "\n" + kSplit + programs[index] + "\n").str();
    std::vector<std::string> arguments = flags;
    arguments.emplace_back("--split-input-file");
    auto result = tool.run(arguments, input, limits, kMark);
    if (!result)
      return result.takeError();

    llvm::SmallVector<StringRef> outputs, errors;
    StringRef(result->output).split(outputs, kSplit);
    StringRef(result->errors).split(errors, kMark);
    size_t started = errors.size() - 1;
    if (started == 0 || started > pending.size())
      return llvm::Error::success();
    if (result->death) {
      answers[pending[started - 1]] = {.status = Status::Died, .death = *result->death};
      outputs.pop_back();
    } else if (outputs.size() != 2 * pending.size()) {
      return llvm::Error::success();
    }
    for (size_t at = 0; at < started && 2 * at + 1 < outputs.size(); ++at) {
      StringRef output = outputs[2 * at + 1], diagnostics = errors[at + 1];
      if (at + 1 < started) // The last line complains of the next mark.
        diagnostics = diagnostics.rtrim().rsplit('\n').first;
      // The tool prints a caret under a mark.
      answers[pending[at]] = output.trim().empty() ? failure(diagnostics.ltrim(" \n^"))
                                                   : ToolAnswer{Status::Printed, output.str()};
    }
    return llvm::Error::success();
  }
};

} // namespace

llvm::Expected<process::ProgramResult> Tool::run(llvm::ArrayRef<std::string> flags, StringRef input,
                                                 const process::Limits &limits,
                                                 StringRef progressMark) const {
  std::vector<std::string> all = arguments;
  llvm::append_range(all, flags);
  return process::runProgram(command, all, input, limits, progressMark);
}

llvm::Expected<std::vector<ToolAnswer>> askTool(const Tool &tool, std::vector<std::string> flags,
                                                llvm::ArrayRef<std::string> programs,
                                                const process::Limits &limits) {
  flags.insert(flags.end(), {"--allow-unregistered-dialect", "--mlir-disable-threading"});
  Invocation invocation{tool, std::move(flags), limits};
  std::vector<std::optional<ToolAnswer>> answers(programs.size());
  std::vector<size_t> pending;
  for (auto [index, program] : llvm::enumerate(programs))
    if (!StringRef(program).contains("// ---") && !StringRef(program).contains(kMark))
      pending.push_back(index);
  // A death ends a batch, and takes some buffered output with it.
  while (pending.size() > 1) {
    if (llvm::Error error = invocation.runBatch(programs, pending, answers))
      return error;
    if (std::erase_if(pending, [&](size_t index) { return answers[index].has_value(); }) == 0)
      break;
  }
  std::vector<ToolAnswer> all;
  for (auto [program, answer] : llvm::zip(programs, answers)) {
    if (!answer)
      if (llvm::Error error = invocation.runAlone(program).moveInto(answer))
        return error;
    all.push_back(std::move(*answer));
  }
  return all;
}

} // namespace nestfuzz
