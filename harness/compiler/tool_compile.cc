#include "harness/compiler/tool_compile.h"

#include "harness/case/functions.h"
#include "harness/case/printing.h"
#include "harness/compiler/merging.h"
#include "harness/compiler/tool_failures.h"
#include "oracles/semantics/lower.h"

#include "llvm/ADT/StringSet.h"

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

class ToolRun {
public:
  ToolRun(const Tool &tool, llvm::ArrayRef<mlir::ModuleOp> modules, const Recipe &recipe,
          const RunOptions &options)
      : tool(tool), modules(modules), recipe(recipe), options(options), outputs(modules.size()) {}

  llvm::Expected<std::vector<Compiled>> run() {
    if (modules.size() >= kLeastToMerge && options.fidelity != Fidelity::Exact &&
        llvm::all_of(modules, canMerge))
      if (llvm::Error error = runMerged())
        return error;
    if (llvm::Error error = runTheRest())
      return error;
    if (llvm::Error error = rereadGenerically())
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
  llvm::Expected<std::vector<ToolAnswer>> ask(llvm::ArrayRef<std::string> programs,
                                              Form form = Form::Custom) const {
    std::vector<std::string> flags{pipelineFlag(recipe), "--mlir-print-debuginfo"};
    if (form == Form::Generic)
      flags.insert(flags.end(), {"--mlir-print-op-generic", "--mlir-print-local-scope"});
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
        return llvm::createStringError("'" + tool.command +
                                       "' printed no program: is it an mlir-opt?");
      else
        *result = read(answer);
    }
    return explainFailures(tool, recipe, std::move(failures), options);
  }

  /// The custom form of the tool's own ops means nothing here. The generic form is second choice,
  /// since it differs more between versions.
  llvm::Error rereadGenerically() {
    std::vector<std::string> programs;
    std::vector<Compiled *> results;
    for (auto [module, output] : llvm::zip(modules, outputs)) {
      if (output.status == Compiled::Status::Unreadable) {
        programs.push_back(printWithLocations(module, Form::Custom));
        results.push_back(&output);
      }
    }
    auto answers = ask(programs, Form::Generic);
    if (!answers)
      return answers.takeError();
    for (auto [answer, result] : llvm::zip(*answers, results)) {
      // What a pass has printed comes first.
      if (size_t start = answer.text.rfind("\n\"builtin.module\"("); start != std::string::npos)
        answer.text.erase(0, start);
      if (Compiled again = answer.status == Answer::Printed ? read(answer) : Compiled();
          again.module)
        *result = std::move(again);
    }
    return llvm::Error::success();
  }

  const Tool &tool;
  llvm::ArrayRef<mlir::ModuleOp> modules;
  const Recipe &recipe;
  const RunOptions &options;
  std::vector<Compiled> outputs;
  llvm::StringSet<> addedDialects;
};

} // namespace

llvm::Expected<std::vector<Compiled>> compileWith(const Tool &tool,
                                                  llvm::ArrayRef<mlir::ModuleOp> modules,
                                                  const Recipe &recipe, const RunOptions &options) {
  return ToolRun(tool, modules, recipe, options).run();
}

} // namespace nestfuzz
