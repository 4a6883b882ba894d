// An external mlir-opt, or a downstream compiler's, as a compiler.
#include "harness/case/functions.h"
#include "harness/case/printing.h"
#include "harness/compiler/merging.h"
#include "harness/compiler/registry.h"
#include "harness/compiler/tool_failures.h"
#include "harness/compiler/tool_help.h"
#include "harness/process/program.h"
#include "oracles/semantics/lower.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Regex.h"

namespace nestfuzz {
namespace {

using llvm::StringRef;
using Answer = ToolAnswer::Status;

/// One failure sends all of a merged module through the tool again, one by one.
constexpr size_t kProgramsPerModule = 12;
/// Fewer do not pay for starting the tool a second time.
constexpr size_t kLeastToMerge = 3 * kProgramsPerModule;

/// The custom form leaves out empty terminators, and their stamps with them. One that a pass made
/// has its parent's.
void restoreTerminators(mlir::ModuleOp input, mlir::ModuleOp output) {
  auto keyOf = [](mlir::Operation *terminator) {
    return std::tuple(terminator->getParentOp()->getLoc(), terminator->getName(),
                      terminator->getParentRegion()->getRegionNumber());
  };
  llvm::SmallDenseMap<decltype(keyOf(nullptr)), mlir::LocationAttr, 16> locations;
  input->walk([&](mlir::Operation *op) {
    if (op->hasTrait<mlir::OpTrait::IsTerminator>())
      locations[keyOf(op)] = op->getLoc();
  });
  output->walk([&](mlir::Operation *op) {
    if (op->hasTrait<mlir::OpTrait::IsTerminator>() &&
        semantics::stampOf(op->getLoc()) == kernel::kNoStamp)
      op->setLoc(locations.try_emplace(keyOf(op), op->getParentOp()->getLoc()).first->second);
  });
}

/// One call of `Compiler::run`.
class ToolRun {
public:
  ToolRun(StringRef tool, llvm::ArrayRef<mlir::ModuleOp> modules, const Recipe &recipe,
          const RunOptions &options)
      : tool(tool), modules(modules), recipe(recipe), options(options), outputs(modules.size()) {}

  llvm::Expected<std::vector<Compiled>> run() {
    if (modules.size() >= kLeastToMerge && options.fidelity != Fidelity::Exact &&
        llvm::all_of(modules, canMerge))
      if (llvm::Error error = runMerged())
        return error;
    if (llvm::Error error = runTheRest())
      return error;
    for (auto [input, output] : llvm::zip(modules, outputs)) {
      if (!output.module)
        continue;
      restoreTerminators(input, *output.module);
      output.isIdentical = isSameCode(input, *output.module, Constants::MustStay);
    }
    return std::move(outputs);
  }

private:
  llvm::Expected<std::vector<ToolAnswer>> ask(llvm::ArrayRef<std::string> programs) const {
    std::vector<std::string> flags{pipelineFlag(recipe), "--mlir-print-debuginfo"};
    // The printer would verify once more what the pass manager has.
    if (options.fidelity != Fidelity::Exact)
      flags.emplace_back("--mlir-print-assume-verified");
    return askTool(tool, flags, programs, options.limits);
  }

  Compiled read(const ToolAnswer &answer) const {
    return readCompiled(answer.text, *modules.front()->getContext());
  }

  llvm::Error runMerged() {
    auto groupAt = [&](size_t at) { return modules.drop_front(at).take_front(kProgramsPerModule); };
    std::vector<std::string> groups;
    for (size_t at = 0; at < modules.size(); at += kProgramsPerModule)
      groups.push_back(printWithLocations(*merge(groupAt(at)), Form::Custom));
    auto answers = ask(groups);
    if (!answers)
      return answers.takeError();
    for (auto [group, answer] : llvm::enumerate(*answers)) {
      Compiled merged = answer.status == Answer::Printed ? read(answer) : Compiled();
      if (!merged.module)
        continue;
      size_t at = group * kProgramsPerModule;
      for (auto &module : unmerge(*merged.module, groupAt(at).size())) {
        if (!isFirstToAddDialect(modules[at], *module))
          outputs[at].module = std::move(module);
        ++at;
      }
    }
    return llvm::Error::success();
  }

  /// Its neighbours may have loaded a dialect that the pass forgot to, so one goes again alone.
  bool isFirstToAddDialect(mlir::ModuleOp input, mlir::ModuleOp output) {
    size_t known = addedDialects.size();
    if (options.fidelity == Fidelity::Quick)
      for (StringRef dialect : findAddedDialects(input, output))
        addedDialects.insert(dialect);
    return addedDialects.size() > known;
  }

  llvm::Error runTheRest() {
    std::vector<std::string> programs;
    std::vector<Compiled *> results;
    for (auto [module, output] : llvm::zip(modules, outputs)) {
      if (!output.module) {
        programs.push_back(printWithLocations(module, Form::Custom));
        results.push_back(&output);
      }
    }
    auto answers = ask(programs);
    if (!answers)
      return answers.takeError();
    std::vector<ToolFailure> failures;
    for (auto [program, answer, result] : llvm::zip(programs, *answers, results)) {
      if (answer.status != Answer::Printed)
        failures.push_back({std::move(program), std::move(answer), result});
      else if (answer.text.empty())
        return llvm::createStringError("'" + tool + "' printed no program: is it an mlir-opt?");
      else
        *result = read(answer);
    }
    return explainFailures(tool, recipe, std::move(failures), options);
  }

  StringRef tool;
  llvm::ArrayRef<mlir::ModuleOp> modules;
  const Recipe &recipe;
  const RunOptions &options;
  std::vector<Compiled> outputs;
  llvm::StringSet<> addedDialects;
};

class ExternalCompiler : public Compiler {
public:
  ExternalCompiler(std::string command, const process::Limits &limits)
      : command(std::move(command)), limits(limits) {}

  StringRef tool() const override { return command; }

  std::string version() const override {
    std::string text = outputOf("--version");
    llvm::SmallVector<StringRef> groups;
    return llvm::Regex("LLVM version ([0-9][^[:space:]]*)").match(text, &groups) ? groups[1].str()
                                                                                 : "unknown";
  }

  bool offers(StringRef pass, llvm::ArrayRef<PassOption> options) const override {
    if (!help)
      help.emplace(outputOf("--help"));
    return help->offers(pass, options);
  }

  llvm::Expected<std::vector<Compiled>> run(Workspace &, llvm::ArrayRef<mlir::ModuleOp> modules,
                                            const Recipe &recipe,
                                            const RunOptions &options) const override {
    return ToolRun(command, modules, recipe, options).run();
  }

  /// Whatever goes wrong here would otherwise look like a finding in each program.
  llvm::Error probe() const {
    auto answers = askTool(command, {pipelineFlag({})}, {"func.func @probe() { return }"}, limits);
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
    return llvm::createStringError("'" + command + "' does not work as an mlir-opt, even on an " +
                                   "empty function and without passes: " + fault);
  }

private:
  std::string outputOf(const std::string &flag) const {
    auto result = llvm::expectedToOptional(process::runProgram(command, {flag}, "", limits));
    return result ? result->output : "";
  }

  std::string command;
  /// For questions about the tool itself.
  process::Limits limits;
  mutable std::optional<ToolHelp> help;
};

} // namespace

llvm::Expected<CompilerRef> openCompiler(StringRef tool, const process::Limits &limits) {
  if (tool == "linked")
    return forkedCompiler();
  // However short the limit for a program is, the tool must have time to start.
  constexpr double kLeastSeconds = 2;
  auto compiler = std::make_shared<ExternalCompiler>(
      tool.str(), process::Limits{std::max(limits.seconds, kLeastSeconds)});
  if (llvm::Error error = compiler->probe())
    return error;
  return compiler;
}

} // namespace nestfuzz
