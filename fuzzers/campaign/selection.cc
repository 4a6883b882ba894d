#include "fuzzers/campaign/selection.h"

#include "fuzzers/engine/breeding.h"

#include "llvm/ADT/StringExtras.h"

namespace nestfuzz::campaign {
namespace {

using targets::Target;

std::string listOf(llvm::ArrayRef<Target> some) {
  return llvm::join(llvm::map_range(some, [](const Target &target) { return target.name; }), ", ");
}

/// Borrows the bias of the target that fuzzes the first of its passes that has one.
Target customTarget(llvm::StringRef pipeline) {
  for (llvm::StringRef word : engine::wordsOf(pipeline))
    for (const Target &target : targets::allTargets())
      if (target.passes.size() == 1 && target.passes.front().name == word)
        return {.name = "custom", .policy = target.policy};
  return {.name = "custom"};
}

} // namespace

llvm::Expected<std::vector<Target>> selectTargets(llvm::ArrayRef<std::string> names,
                                                  const CheckOptions &check,
                                                  llvm::StringRef mlirVersion) {
  if (names.empty() && !check.pipeline.empty())
    return std::vector{customTarget(check.pipeline)};
  if (names.empty())
    return selectTargets({"licm", "dependence"}, check, mlirVersion);
  unsigned major = 0;
  mlirVersion.consumeInteger(10, major);
  std::vector<Target> offered = targets::targetsFor(major);
  for (const std::string &name : names)
    if (name != "all" && llvm::none_of(offered, [&](const Target &t) { return t.name == name; }))
      return llvm::createStringError("no target '" + name + "' for MLIR " + llvm::Twine(major) +
                                     "; choose 'all' or some of " + listOf(offered));

  std::vector<Target> chosen, leftOut;
  for (const Target &target : offered)
    if (llvm::is_contained(names, "all") || llvm::is_contained(names, target.name))
      (check.optTool.empty() || target.subject == Subject::Pipeline ? chosen : leftOut)
          .push_back(target);
  std::string reason = "--opt leaves out " + listOf(leftOut) + ", which would test the linked MLIR";
  if (chosen.empty())
    return llvm::createStringError(reason);
  if (!leftOut.empty())
    llvm::errs() << "note: " << reason << "\n";
  return chosen;
}

} // namespace nestfuzz::campaign
