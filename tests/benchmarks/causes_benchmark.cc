// How many causes a campaign has found after how long, for each kind of feedback. See
// docs/performance.md.
#include "tests/benchmarks/speed.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>
#include <numeric>

namespace nestfuzz::speed {
namespace {

namespace cl = llvm::cl;
using llvm::formatv;

cl::opt<std::string> targets("target", cl::init("all"), cl::desc("As for nestfuzz fuzz"));
cl::opt<double> seconds("time", cl::init(600), cl::desc("Of each campaign"));
cl::opt<unsigned> jobs("jobs", cl::init(1));
cl::opt<unsigned> seeds("seeds", cl::init(5), cl::desc("Campaigns for each kind of feedback"));
cl::list<std::string> kinds("feedback", cl::CommaSeparated,
                            cl::desc("The first is the yardstick (default: none,all)"));
cl::opt<std::string> out("out", cl::value_desc("DIR"),
                         cl::desc("Keep the campaigns here, and use those that already are"));

/// When a campaign first saw each cause, in order.
using Discoveries = std::vector<double>;

/// A finding that no trigger explains cannot be counted exactly, and is left out.
Discoveries readDiscoveries(const campaign::Folder &folder) {
  std::map<std::string, double> first;
  for (const campaign::Finding &finding : llvm::cantFail(folder.readFindings())) {
    if (finding.knownAs.empty())
      continue;
    double &earliest = first.try_emplace(finding.knownAs, INFINITY).first->second;
    earliest = std::min(earliest, finding.seconds);
  }
  auto times = llvm::make_second_range(first);
  Discoveries discoveries(times.begin(), times.end());
  llvm::sort(discoveries);
  return discoveries;
}

/// One kind of feedback's campaigns.
struct Curve {
  explicit Curve(llvm::StringRef kind) : kind(kind) {
    for (unsigned seed = 1; seed <= seeds; ++seed) {
      std::string name = formatv("{0}-{1}", kind, seed);
      campaign::Folder folder(out.empty() ? scratch().path(name) : out + "/" + name);
      if (!folder.hasStats())
        runCommand(formatv("./nestfuzz fuzz --no-seeds --out '{0}' --target {1} --time {2} --jobs "
                           "{3} --seed {4} --feedback {5}",
                           folder.path(""), targets.getValue(), seconds.getValue(), jobs.getValue(),
                           seed, kind));
      length = std::min(length, llvm::cantFail(folder.readStats()).seconds);
      campaigns.push_back(readDiscoveries(folder));
    }
  }

  std::vector<double> causesBy(double time) const {
    std::vector<double> counts;
    counts.reserve(campaigns.size());
    for (const Discoveries &each : campaigns)
      counts.push_back(llvm::upper_bound(each, time) - each.begin());
    return counts;
  }

  double meanBy(double time) const {
    std::vector<double> counts = causesBy(time);
    return std::accumulate(counts.begin(), counts.end(), 0.0) / counts.size();
  }

  std::string describe(double time) const {
    auto [least, most] = std::ranges::minmax(causesBy(time));
    return time > length ? "" : formatv("{0:F1} ({1:F0}-{2:F0})", meanBy(time), least, most).str();
  }

  /// In whole seconds; nothing if it never gets there.
  std::optional<unsigned> timeFor(double causes) const {
    for (unsigned time = 0; time <= length; ++time)
      if (meanBy(time) >= causes)
        return time;
    return std::nullopt;
  }

  llvm::StringRef kind;
  std::vector<Discoveries> campaigns;
  /// Of the shortest.
  double length = INFINITY;
};

void printCurves() {
  if (kinds.empty())
    for (const char *kind : {"none", "all"})
      kinds.push_back(kind);
  std::vector<Curve> curves(kinds.begin(), kinds.end());
  llvm::outs() << formatv("Known bugs found: the mean (and the range) of {0} campaigns\n{1,8}",
                          seeds.getValue(), "seconds");
  for (const Curve &curve : curves)
    llvm::outs() << formatv("{0,20}", curve.kind);
  for (double part : {1 / 40., 1 / 20., 1 / 10., 1 / 4., 1 / 2., 1.}) {
    llvm::outs() << formatv("\n{0,8:F0}", part * seconds);
    for (const Curve &curve : curves)
      llvm::outs() << formatv("{0,20}", curve.describe(part * seconds));
  }
  double yardstick = curves.front().meanBy(seconds);
  llvm::outs() << formatv("\n\nSeconds to find {0:F1}:\n", yardstick);
  for (const Curve &curve : curves) {
    std::optional<unsigned> time = curve.timeFor(yardstick);
    llvm::outs() << formatv("{0,8}{1,20}\n", curve.kind, time ? std::to_string(*time) : "more");
  }
}

} // namespace
} // namespace nestfuzz::speed

int main(int argc, char **argv) {
  llvm::cl::ParseCommandLineOptions(argc, argv);
  nestfuzz::speed::printCurves();
}
