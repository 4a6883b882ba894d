#include "harness/check/blame.h"

#include "harness/case/script.h"
#include "harness/check/signatures.h"
#include "oracles/semantics/lower.h"

namespace nestfuzz {
namespace {

mlir::Operation *findFunction(mlir::ModuleOp module, llvm::StringRef name) {
  for (const FunctionEntry &function : listFunctions(module))
    if (function.name == name)
      return function.op;
  return nullptr;
}

/// Follows one function through the passes.
class Trail {
public:
  explicit Trail(const Suspect &suspect) : finding(suspect.finding) {
    mlir::SymbolTableCollection symbols;
    Extract alone(suspect.module, *suspect.function, symbols);
    name = alone.function.name;
    module = std::move(alone.module);
  }

  /// Earlier passes have cloned ops, and the diagnosis needs each to have a stamp of its own.
  void restamp(Workspace &workspace) {
    std::vector<kernel::Stamp> now;
    module->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation *op) {
      kernel::Stamp stamp = semantics::stampOf(op->getLoc());
      now.push_back(origins.empty() ? stamp : originOf(stamp));
    });
    origins = std::move(now);
    workspace.stamp(*module);
  }

  /// Moves on to what `step` made. The trail ends, and `module` is null, if that settles it.
  void advance(const Step &step, Compiled output, const interpreter::Limits &limits) {
    mlir::OwningOpRef<mlir::ModuleOp> input = std::move(module);
    mlir::Operation *after = output.module ? findFunction(*output.module, name) : nullptr;
    if (!after)
      return;
    std::optional<Verdict> shown;
    if (!output.isIdentical)
      shown = compareOn(findFunction(*input, name), after, *finding->input, limits);
    if (!shown) {
      module = std::move(output.module);
      return;
    }
    shown->place.stamp = originOf(shown->place.stamp);
    for (Note &note : shown->notes)
      note.place.stamp = originOf(note.place.stamp);
    shown->notes.push_back({{}, "the pass at fault is " + Recipe{{step}}.text()});
    shown->function = finding->function;
    shown->tried = finding->tried;
    shown->judgedPrefix = finding->judgedPrefix;
    attributeToPass(culpritOf(step.pass, {}, *input), *shown);
    *finding = std::move(*shown);
  }

  mlir::OwningOpRef<mlir::ModuleOp> module;

private:
  kernel::Stamp originOf(kernel::Stamp stamp) const {
    return stamp < origins.size() ? origins[stamp] : kernel::kNoStamp;
  }

  Verdict *finding;
  std::string name;
  std::vector<kernel::Stamp> origins;
};

/// The first transform of the script after which the finding shows, or else the last.
std::string blameTransform(const Compilation &compilation, const Suspect &suspect,
                           const interpreter::Limits &limits) {
  size_t count =
      suspect.function && suspect.finding->input ? listTransforms(suspect.module).size() : 0;
  for (size_t kept = 1; kept < count; ++kept) {
    mlir::OwningOpRef<mlir::ModuleOp> shorter = withTransforms(suspect.module, kept);
    std::optional<Compiled> output = llvm::expectedToOptional(compilation.runOne(*shorter));
    mlir::Operation *after =
        output && output->module ? findFunction(*output->module, suspect.function->name) : nullptr;
    if (after && compareOn(suspect.function->op, after, *suspect.finding->input, limits))
      return culpritOf(kInterpreterPass, compilation.recipe, *shorter);
  }
  return culpritOf(kInterpreterPass, compilation.recipe, suspect.module);
}

} // namespace

void blamePasses(const Compilation &compilation, llvm::ArrayRef<Suspect> suspects,
                 const interpreter::Limits &limits) {
  const Recipe &recipe = compilation.recipe;
  if (recipe.has(kInterpreterPass) && recipe.steps.size() == (recipe.has(kPreloadPass) ? 2 : 1)) {
    for (const Suspect &suspect : suspects)
      if (suspect.finding->blame.culprit.empty())
        attributeToPass(blameTransform(compilation, suspect, limits), *suspect.finding);
    return;
  }
  std::vector<Trail> trails;
  for (const Suspect &suspect : suspects)
    if (recipe.steps.size() > 1 && suspect.function && suspect.finding->input &&
        suspect.finding->lowering.empty())
      trails.emplace_back(suspect);
  // A pass may lean on a dialect that another of the pipeline loads.
  Compilation onePass = compilation;
  onePass.options.fidelity = Fidelity::Loose;
  for (const Step &step : recipe.steps) {
    std::erase_if(trails, [](const Trail &trail) { return !trail.module; });
    std::vector<mlir::ModuleOp> modules;
    for (Trail &trail : trails) {
      trail.restamp(compilation.workspace);
      modules.push_back(*trail.module);
    }
    onePass.recipe = {{step}};
    auto outputs = llvm::expectedToOptional(onePass.run(modules));
    if (!outputs)
      break;
    for (auto [trail, output] : llvm::zip(trails, *outputs))
      trail.advance(step, std::move(output), limits);
  }
  for (const Suspect &suspect : suspects)
    if (suspect.finding->blame.culprit.empty())
      attributeToPass(suspect.finding->judgedPrefix.empty()
                          ? recipe.name()
                          : recipeOf(suspect.finding->judgedPrefix).name(),
                      *suspect.finding);
}

} // namespace nestfuzz
