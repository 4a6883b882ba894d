// Checks many programs at once, so that each compiler is called once for them all.
#include "harness/check/blame.h"

namespace nestfuzz {
namespace {

class BatchCheck {
public:
  BatchCheck(Checker::State &state, llvm::ArrayRef<BatchItem> items, const Recipe &recipe,
             const CheckOptions &options, BatchListener &listener)
      : state(state), items(items), options(options), listener(listener),
        tested(Compilation::ofTested(*state.workspace, recipe, options)) {}

  llvm::Error run() {
    for (const BatchItem &item : items) {
      modules.push_back(mlir::cast<mlir::ModuleOp>(item.module));
      state.workspace->stamp(modules.back());
    }
    auto outputs = tested.run(modules);
    if (!outputs)
      return outputs.takeError();
    for (auto [index, output] : llvm::enumerate(*outputs))
      judge(index, std::move(output));

    std::vector<Suspect> suspects;
    for (Failed &each : failed)
      llvm::append_range(suspects, suspectsIn(each));
    blamePasses(tested, suspects, options.inputs.limits);
    if (options.baseline)
      return finishWithBaseline();
    for (Failed &each : failed)
      listener.onResult(each.index, std::move(each.result));
    return llvm::Error::success();
  }

private:
  /// A program with a finding. Its verdicts are those of its functions, and then any on the rest.
  struct Failed {
    size_t index;
    std::vector<FunctionEntry> functions;
    CaseResult result;
  };

  FunctionCheck oraclesFor(size_t index, CheckObserver *observer, CaseResult &result) const {
    FunctionCheck oracles(state, options, *items[index].header, observer, result);
    oracles.fitInputsTo(tested.recipe);
    return oracles;
  }

  void judge(size_t index, Compiled output) {
    mlir::ModuleOp module = modules[index];
    CheckObserver *observer = listener.onStart(index);
    CaseResult result;
    FunctionCheck oracles = oraclesFor(index, observer, result);
    PassCheck pass(oracles, module, std::move(output), &tested);
    if (llvm::Error error = pass.refusal())
      return listener.onResult(index, std::move(error));
    // Finding the function that failed would start the tool again for each.
    std::vector<FunctionEntry> functions = listFunctions(module);
    if (pass.failure && functions.size() > 1)
      functions.clear();
    for (const FunctionEntry &function : functions) {
      result.verdicts.push_back(pass.check(function));
      result.verdicts.back().function = function.name;
      if (observer)
        observer->onVerdict(result.verdicts.back());
    }
    if (std::optional<Verdict> rest = pass.checkTheRest())
      result.verdicts.push_back(std::move(*rest));
    if (result.firstFinding())
      failed.push_back({index, std::move(functions), std::move(result)});
    else
      listener.onResult(index, std::move(result));
  }

  std::vector<Suspect> suspectsIn(Failed &each) const {
    std::vector<Suspect> suspects;
    for (auto [row, verdict] : llvm::enumerate(each.result.verdicts))
      if (verdict.isFinding())
        suspects.push_back({modules[each.index],
                            row < each.functions.size() ? &each.functions[row] : nullptr,
                            &verdict});
    return suspects;
  }

  llvm::Error finishWithBaseline() {
    Compilation baseline = Compilation::ofBaseline(*state.workspace, tested.recipe, options);
    auto outputs = baseline.run(
        llvm::map_to_vector(failed, [&](const Failed &each) { return modules[each.index]; }));
    if (!outputs)
      return outputs.takeError();
    for (auto [each, output] : llvm::zip(failed, *outputs))
      listener.onResult(each.index, consult(baseline, each, std::move(output)));
    return llvm::Error::success();
  }

  llvm::Expected<CaseResult> consult(const Compilation &baseline, Failed &each, Compiled output) {
    CaseResult scratch;
    FunctionCheck oracles = oraclesFor(each.index, nullptr, scratch);
    PassCheck pass(oracles, modules[each.index], std::move(output), &baseline);
    for (const Suspect &suspect : suspectsIn(each))
      if (llvm::Error error =
              askBaseline(pass, pass.failure ? nullptr : suspect.function, *suspect.finding))
        return error;
    return std::move(each.result);
  }

  Checker::State &state;
  llvm::ArrayRef<BatchItem> items;
  const CheckOptions &options;
  BatchListener &listener;
  Compilation tested;
  std::vector<mlir::ModuleOp> modules;
  std::vector<Failed> failed;
};

} // namespace

llvm::Error Checker::checkBatch(llvm::ArrayRef<BatchItem> items, const CheckOptions &options,
                                BatchListener &listener) {
  if (items.empty())
    return llvm::Error::success();
  auto recipe = selectRecipe({.header = *items.front().header}, options);
  if (!recipe)
    return recipe.takeError();
  return BatchCheck(*state, items, *recipe, options, listener).run();
}

} // namespace nestfuzz
