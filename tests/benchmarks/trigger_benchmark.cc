// Plants faults in MLIR's passes, and counts those that a campaign reports as new although the
// known bugs have the same symptoms.
#include "fuzzers/campaign/campaign.h"
#include "harness/cause/known_findings.h"
#include "harness/check/isolated.h"
#include "harness/report/folder/folder.h"
#include "tests/benchmarks/planted_faults.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

#include <unistd.h>

namespace nestfuzz::planted {
namespace {

namespace cl = llvm::cl;
namespace fs = llvm::sys::fs;

cl::list<std::string> onlyTargets("target", cl::CommaSeparated, cl::desc("Default: all"));
cl::opt<double> mostSeconds("time", cl::init(40), cl::desc("Of the workers' processor time"));
cl::opt<uint64_t> seed("seed", cl::init(1));

bool fails(Checker &checker, const campaign::Finding &finding, CompilerRef compiler) {
  auto result = llvm::expectedToOptional(
      checkIsolated(checker, parseCase(finding.caseText), {.compiler = std::move(compiler)}));
  return result && result->firstFinding();
}

/// The first new finding that fails with the fault and not without it.
std::optional<campaign::Finding> hunt(const Fault &fault, const campaign::Folder &folder) {
  campaign::Options options{.targets = {*targets::findTarget(fault.target)},
                            .check = {.compiler = compilerWith(fault)},
                            .mlirVersion = linkedCompiler()->version(),
                            .builtInKnown = builtInKnownCases(),
                            .folder = folder.path(""),
                            .seed = seed,
                            .usesSeeds = false};
  Checker checker;
  process::Child child({}, [&](llvm::raw_ostream &) {
    dup2(STDERR_FILENO, STDOUT_FILENO);
    llvm::cantFail(campaign::runCampaign(options, checker));
  });
  llvm::StringSet<> tried;
  auto workDone = [&] {
    return folder.hasStats() ? llvm::cantFail(folder.readStats()).workSeconds : 0;
  };
  while (!child.hasEnded() && workDone() < mostSeconds) {
    process::Child::waitForAny(&child, 200);
    // A finding may be renamed while it is being read.
    auto findings = llvm::expectedToOptional(folder.readFindings());
    for (const campaign::Finding &finding : findings.value_or(std::vector<campaign::Finding>()))
      if (!finding.known && tried.insert(finding.caseText).second &&
          fails(checker, finding, options.check.compiler) &&
          !fails(checker, finding, linkedCompiler()))
        return finding;
  }
  return std::nullopt;
}

void measure() {
  unsigned planted = 0, reported = 0;
  for (const Fault &fault : allFaults()) {
    if ((!onlyTargets.empty() && !llvm::is_contained(onlyTargets, fault.target)) ||
        !targets::findTarget(fault.target))
      continue;
    llvm::SmallString<128> root;
    if (std::error_code code = fs::createUniqueDirectory("nestfuzz-planted", root))
      llvm::report_fatal_error(llvm::errorCodeToError(code), /*gen_crash_diag=*/false);
    std::optional<campaign::Finding> found = hunt(fault, campaign::Folder(root.str().str()));
    std::ignore = fs::remove_directories(root);
    ++planted;
    reported += found.has_value();
    llvm::outs() << llvm::formatv("{0,-50} ", fault.target + ":" + fault.name);
    if (found)
      llvm::outs() << llvm::formatv("{0,6:F1} s  {1}\n", found->seconds, found->name());
    else
      llvm::outs() << "missed\n";
    llvm::outs().flush();
  }
  llvm::outs() << reported << " of " << planted << " were reported as new\n";
}

} // namespace
} // namespace nestfuzz::planted

int main(int argc, char **argv) {
  llvm::cl::ParseCommandLineOptions(argc, argv);
  nestfuzz::planted::measure();
}
