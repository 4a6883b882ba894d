#include "harness/cause/built_in.h"
#include "harness/cause/known_findings.h"
#include "tests/benchmarks/speed.h"
#include "tests/evidence/planted.h"
#include "third_party/mlir_compat.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

#include <cmath>
#include <ctime>

namespace nestfuzz::speed {
namespace {

constexpr uint64_t kSeeds[] = {1, 2, 3, 4, 5};
constexpr unsigned kMostPlantedRuns = 20'000;

/// `times` has one for each seed, infinite where that seed did not find the bug.
void printRow(llvm::StringRef bug, const std::vector<double> &times) {
  double middle = median(times);
  llvm::outs() << llvm::formatv("{0,-64} {1,10} {2,4} of {3}\n", bug,
                                std::isinf(middle) ? "-" : llvm::formatv("{0:F3}", middle).str(),
                                times.size() - llvm::count(times, INFINITY), times.size());
  llvm::outs().flush();
}

void printPlanted() {
  llvm::outs() << "\nPlanted bugs: median processor seconds of fresh programs, and seeds\n";
  for (const evidence::PlantedBug &bug : evidence::plantedBugs()) {
    std::vector<double> times;
    for (uint64_t seed : kSeeds) {
      std::clock_t start = std::clock();
      bool isFound =
          hunt(bug, evidence::Version::Planted, seed, kMostPlantedRuns).finding.has_value();
      times.push_back(isFound ? double(std::clock() - start) / CLOCKS_PER_SEC : INFINITY);
    }
    printRow(bug.name, times);
  }
}

void printKnown(double campaignSeconds) {
  llvm::outs()
      << "\nKnown bugs: median seconds into a campaign of two jobs on all targets, and seeds\n";
  std::vector<std::vector<campaign::Finding>> campaigns;
  for (uint64_t seed : kSeeds)
    campaigns.push_back(llvm::cantFail(
        runCampaign(llvm::formatv("--target all --no-seeds --jobs 2 --time {0} --seed {1}",
                                  campaignSeconds, seed))
            .readFindings()));
  for (const BuiltInFile &file : builtInKnownFindings()) {
    CaseHeader header = parseCase(file.text).header;
    if (!affects(header, compat::kMlirVersion))
      continue;
    std::vector<double> times;
    for (const std::vector<campaign::Finding> &findings : campaigns) {
      double &first = times.emplace_back(INFINITY);
      for (const campaign::Finding &finding : findings)
        if (finding.knownAs == llvm::sys::path::stem(file.path))
          first = std::min(first, finding.seconds);
    }
    printRow(llvm::sys::path::stem(file.path), times);
  }
}

} // namespace

void printFirstFindings(double campaignSeconds) {
  printPlanted();
  printKnown(campaignSeconds);
}

} // namespace nestfuzz::speed
