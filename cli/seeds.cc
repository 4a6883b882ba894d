#include "cli/seeds.h"

#include "cli/command.h"
#include "cli/files.h"
#include "harness/check/reading.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace nestfuzz::cli {
namespace {

constexpr size_t kMostLines = 2000, kRoomToGrow = 40;

/// `error` is in the compiler's form.
void warnOfSeed(llvm::StringRef error) {
  auto [place, message] = error.split(": error: ");
  printWarning((place + ": warning: left out of the seeds: " + message).str());
}

} // namespace

llvm::Error addSeeds(llvm::ArrayRef<std::string> paths, Checker &checker,
                     campaign::Options &options) {
  std::vector<std::string> files;
  for (const std::string &path : paths) {
    auto found = listCases(path);
    if (!found)
      return found.takeError();
    llvm::append_range(files, *found);
  }
  llvm::StringSet<> seen;
  for (const std::string &file : files) {
    auto input = readCase(file, options.check.maxFileBytes);
    if (!input)
      return input.takeError();
    Reprinted pieces = reprint(checker, *input, options.check, Pieces::Functions);
    llvm::for_each(pieces.errors, warnOfSeed);
    for (const std::string &program : pieces.programs) {
      size_t lines = llvm::count(program, '\n');
      if (lines > kMostLines) {
        warnOfSeed(file + ": error: a function has over " + std::to_string(kMostLines) + " lines");
        continue;
      }
      if (seen.insert(program).second)
        options.usersSeeds.push_back(printHeader({.pipeline = input->header.pipeline}) + program);
      for (targets::Target &target : options.targets)
        target.policy.maxOps = std::max<size_t>(target.policy.maxOps, lines + kRoomToGrow);
    }
  }
  if (options.onlyMutates && options.usersSeeds.empty())
    return llvm::createStringError("--only-seeds needs --seeds with a function that can be read");
  return llvm::Error::success();
}

} // namespace nestfuzz::cli
