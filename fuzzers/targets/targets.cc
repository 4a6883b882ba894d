#include "fuzzers/targets/targets.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringExtras.h"

namespace nestfuzz::targets {
namespace {

using generators::Feature;
using llvm::StringRef;

/// A row of targets.bzl.
struct Row {
  Target target;
  std::vector<std::pair<Feature, double>> bias;
  StringRef script;
};

bool offers(const Compiler *compiler, StringRef pass, StringRef choice) {
  return !compiler || compiler->offers(pass, compiler->respell(pass, parsePassOptions(choice)));
}

/// Returns whether the pass can still be drawn.
bool fit(Pass &pass, const Compiler &tested, const Compiler *baseline) {
  auto isOffered = [&](StringRef choice) {
    return offers(&tested, pass.name, choice) && offers(baseline, pass.name, choice);
  };
  for (std::vector<std::string> &choices : pass.options) {
    std::erase_if(choices, std::not_fn(isOffered));
    for (std::string &choice : choices)
      choice = printPassOptions(tested.respell(pass.name, parsePassOptions(choice)));
  }
  return isOffered("") &&
         llvm::none_of(pass.options, [](auto &choices) { return choices.empty(); });
}

Step drawStep(const Pass &pass, generators::Rng &rng) {
  Step step{.pass = pass.name.str()};
  if (!pass.onModule)
    step.anchors = {"func.func"};
  for (const std::vector<std::string> &choices : pass.options)
    llvm::append_range(step.options, parsePassOptions(rng.pick(choices)));
  return step;
}

/// Whether `text` is one choice from each of `options`, in order.
bool matchesOptions(StringRef text, llvm::ArrayRef<std::vector<std::string>> options) {
  if (options.empty())
    return text.empty();
  return llvm::any_of(options.front(), [&](StringRef choice) {
    StringRef rest = text;
    return rest.consume_front(choice) && (choice.empty() || rest.empty() || rest[0] == ' ') &&
           matchesOptions(rest.ltrim(), options.drop_front());
  });
}

bool couldDraw(const Pass &pass, const Step &step) {
  bool isInFunction = step.anchors == std::vector<std::string>{"func.func"};
  return pass.name == step.pass && (step.anchors.empty() || (isInFunction && !pass.onModule)) &&
         matchesOptions(printPassOptions(step.options), pass.options);
}

} // namespace

std::string Target::drawPipeline(generators::Rng &rng) const {
  if (passes.empty())
    return "";
  Recipe recipe;
  for (int64_t left = rng.between(std::min(2U, maxPasses), maxPasses); left > 0; --left)
    recipe.steps.push_back(drawStep(passes[rng.below(passes.size())], rng));
  return recipe.text();
}

bool Target::ownsPipeline(StringRef pipeline) const {
  Recipe recipe = recipeOf(pipeline);
  return !recipe.steps.empty() && recipe.steps.size() <= maxPasses &&
         llvm::all_of(recipe.steps, [&](const Step &step) {
           return llvm::any_of(passes, [&](const Pass &pass) { return couldDraw(pass, step); });
         });
}

std::vector<Target> targetsFor(const Compiler &tested, const Compiler *baseline) {
  const Row rows[] = {
#include "fuzzers/targets/rows.inc"
  };
  std::vector<Target> targets;
  for (const Row &row : rows) {
    Target target = row.target;
    target.policy.script = row.script;
    for (auto [feature, weight] : row.bias)
      target.policy.setWeight(feature, weight);
    for (Pass &pass : std::exchange(target.passes, {}))
      if (fit(pass, tested, baseline))
        target.passes.push_back(std::move(pass));
    if (target.subject != Subject::Pipeline || !target.passes.empty())
      targets.push_back(std::move(target));
  }
  return targets;
}

llvm::ArrayRef<Target> allTargets() {
  static const auto linked = targetsFor(*linkedCompiler());
  return linked;
}

const Target *findTarget(StringRef name) {
  for (const Target &target : allTargets())
    if (target.name == name)
      return &target;
  return nullptr;
}

} // namespace nestfuzz::targets
