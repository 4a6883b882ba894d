#include "fuzzers/campaign/selection.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace nestfuzz::campaign {
namespace {

using targets::Target;

std::string listOf(llvm::ArrayRef<Target> some) {
  return llvm::join(llvm::map_range(some, [](const Target &target) { return target.name; }), ", ");
}

std::string groupsOf(llvm::ArrayRef<Target> some) {
  auto groups = llvm::map_to_vector(some, [](const Target &target) { return target.group; });
  return llvm::join(groups.begin(), llvm::unique(groups), ", ");
}

bool isAmong(const Target &target, llvm::ArrayRef<std::string> names) {
  return llvm::any_of(names, [&](llvm::StringRef name) {
    return name == "all" || name == target.group || name == target.name;
  });
}

/// Borrows the bias of the target that fuzzes the first of its passes that has one.
Target customTarget(llvm::StringRef pipeline) {
  for (const Step &step : recipeOf(pipeline).steps)
    for (const Target &target : targets::allTargets())
      if (target.passes.size() == 1 && target.passes.front().name == step.pass &&
          target.policy.script.empty())
        return {.name = "custom", .policy = target.policy};
  return {.name = "custom"};
}

/// Generated programs are functions at the top of a module.
bool reachesPrograms(const Step &step) {
  return step.anchors.empty() ||
         (step.anchors.size() == 1 && llvm::is_contained({"func.func", "any"}, step.anchors[0]));
}

llvm::Error requireToRun(const Recipe &recipe, const Compiler *baseline) {
  if (llvm::none_of(recipe.steps, reachesPrograms))
    return llvm::createStringError(
        "the pipeline '" + recipe.text() +
        "' never runs: none of its passes is on the module or on func.func");
  if (baseline)
    for (const Step &step : baseline->respell(recipe).steps)
      if (!baseline->offers(step.pass, step.options))
        return llvm::createStringError("the baseline, " + baseline->name() + ", cannot run '" +
                                       Recipe{{step}}.text() + "'");
  return llvm::Error::success();
}

} // namespace

llvm::Expected<std::vector<Target>> selectTargets(llvm::ArrayRef<std::string> names,
                                                  const CheckOptions &check) {
  if (!check.pipeline.empty())
    if (llvm::Error error = requireToRun(recipeOf(check.pipeline), check.baseline.get()))
      return error;
  if (names.empty() && !check.pipeline.empty())
    return std::vector{customTarget(check.pipeline)};
  if (names.empty())
    return selectTargets({"licm", "dependence"}, check);
  std::vector<Target> offered = targets::targetsFor(*check.compiler, check.baseline.get());
  std::string compilers =
      check.compiler->name() + (check.baseline ? " and " + check.baseline->name() : "");
  for (const std::string &name : names)
    if (llvm::none_of(offered, [&](const Target &target) { return isAmong(target, name); }))
      return llvm::createStringError(
          llvm::formatv("no target '{0}' for {1}; choose 'all', a group ({2}) or some of {3}", name,
                        compilers, groupsOf(offered), listOf(offered)));

  bool isOnlyLinked = check.compiler->tool().empty() && !check.baseline;
  std::vector<Target> chosen, leftOut;
  for (const Target &target : offered)
    if (isAmong(target, names))
      (isOnlyLinked || target.subject == Subject::Pipeline ? chosen : leftOut).push_back(target);
  std::string reason = std::string(check.compiler->tool().empty() ? "--baseline" : "--opt") +
                       " leaves out " + listOf(leftOut) + ", which would test the linked MLIR";
  if (chosen.empty())
    return llvm::createStringError(reason);
  if (!leftOut.empty())
    llvm::errs() << "note: " << reason << "\n";
  for (const Target &target : targets::allTargets())
    if (isAmong(target, names) &&
        llvm::none_of(offered, [&](const Target &t) { return t.name == target.name; }))
      llvm::errs() << "note: " << target.name << " is left out for want of its pass\n";
  return chosen;
}

} // namespace nestfuzz::campaign
