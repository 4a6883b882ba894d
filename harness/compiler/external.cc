// An external mlir-opt, or a downstream compiler's, as a compiler.
#include "harness/compiler/registry.h"
#include "harness/compiler/tool_compile.h"
#include "harness/compiler/tool_failures.h"
#include "harness/compiler/tool_help.h"

#include "llvm/Support/Regex.h"

namespace nestfuzz {
namespace {

using llvm::StringRef;
using Answer = ToolAnswer::Status;

/// What the last group of `pattern` matches in `text`, or "".
std::string findIn(StringRef text, StringRef pattern) {
  llvm::SmallVector<StringRef> groups;
  return llvm::Regex(pattern).match(text, &groups) ? groups.back().str() : "";
}

class ExternalCompiler : public Compiler {
public:
  ExternalCompiler(Tool program, const process::Limits &limits)
      : program(std::move(program)), limits(limits) {}

  StringRef tool() const override { return program.command; }

  std::string version() const override {
    std::string number = findIn(versionText(), "LLVM version ([0-9][^[:space:]]*)");
    return number.empty() ? "unknown" : number;
  }

  std::string revision() const override {
    return findIn(versionText(), "([Rr]evision|[Cc]ommit|git)[ :(]+([0-9a-f]{7,40})");
  }

  bool offers(StringRef pass, llvm::ArrayRef<PassOption> options) const override {
    if (!help)
      help.emplace(answerTo({"--help"}).output);
    return help->offers(pass, options);
  }

  /// Only its complaint tells, also for a plugin's pass, which has no flag.
  std::string anchorOf(StringRef pass) const override {
    std::string complaint = answerTo(pipelineFlag({{{.pass = pass.str()}}})).errors;
    return StringRef(complaint).contains("to schedule")
               ? "func.func"
               : findIn(complaint, "restricted to '([^']+)'");
  }

  /// It says so if it does not, when it is given the bare name.
  bool definesOp(StringRef name) const override {
    auto [entry, isNew] = definedOps.try_emplace(name);
    if (isNew)
      entry->second =
          findIn(answerTo({}, name).errors, "is unknown|not found for custom op").empty();
    return entry->second;
  }

  std::optional<std::string> translate(StringRef text,
                                       const process::Limits &forText) const override {
    auto answers = llvm::expectedToOptional(askTool(
        program, {"--mlir-print-op-generic", "--mlir-print-debuginfo"}, text.str(), forText));
    if (!answers || answers->front().status != Answer::Printed)
      return std::nullopt;
    return std::move(answers->front().text);
  }

  llvm::Expected<std::vector<Compiled>> run(Workspace &, llvm::ArrayRef<mlir::ModuleOp> modules,
                                            const Recipe &recipe,
                                            const RunOptions &options) const override {
    return compileWith(program, modules, recipe, options);
  }

  /// Whatever goes wrong here would otherwise look like a finding in each program.
  llvm::Error probe() const {
    auto answers = askTool(program, {pipelineFlag({})}, {"func.func @probe() { return }"}, limits);
    if (!answers)
      return answers.takeError();
    const ToolAnswer &answer = answers->front();
    mlir::MLIRContext context(dialectRegistry(), mlir::MLIRContext::Threading::DISABLED);
    std::string fault = answer.status == Answer::Died ? answer.death.detail : answer.text;
    if (answer.status == Answer::Printed) {
      Compiled output = readCompiled(answer.text, context);
      if (output.module && output.module->lookupSymbol("probe"))
        return llvm::Error::success();
      fault = output.module ? "it printed no such function"
                            : "its output is not MLIR: " + output.message;
    }
    return llvm::createStringError("'" + tool() + "' does not work as an mlir-opt, even on an " +
                                   "empty function and without passes: " + fault);
  }

private:
  process::ProgramResult answerTo(llvm::ArrayRef<std::string> flags, StringRef input = "") const {
    return llvm::expectedToOptional(program.run(flags, input, limits))
        .value_or(process::ProgramResult());
  }

  const std::string &versionText() const {
    return about ? *about : about.emplace(answerTo({"--version"}).output);
  }

  Tool program;
  /// For questions about the tool itself.
  process::Limits limits;
  mutable std::optional<ToolHelp> help;
  mutable std::optional<std::string> about;
  mutable llvm::StringMap<bool> definedOps;
};

} // namespace

llvm::Expected<CompilerRef> openCompiler(StringRef tool, const process::Limits &limits,
                                         std::vector<std::string> arguments) {
  if (tool == "linked")
    return forkedCompiler();
  // However short the limit for a program is, the tool must have time to start.
  constexpr double kLeastSeconds = 2;
  auto compiler =
      std::make_shared<ExternalCompiler>(Tool{tool.str(), std::move(arguments)},
                                         process::Limits{std::max(limits.seconds, kLeastSeconds)});
  if (llvm::Error error = compiler->probe())
    return error;
  return compiler;
}

} // namespace nestfuzz
