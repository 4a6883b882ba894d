#include "fuzzers/campaign/console.h"

#include "harness/process/terminal.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/WithColor.h"

namespace nestfuzz::campaign {
namespace {

using llvm::formatv;

constexpr size_t kMessagesShown = 3;
constexpr uint64_t kEnoughToChange = 30;

std::string clockOf(double seconds) {
  auto whole = static_cast<uint64_t>(seconds);
  return formatv("{0}:{1,0+2}:{2,0+2}", whole / 3600, whole / 60 % 60, whole % 60);
}

std::string percent(double part, double whole) {
  return whole > 0 ? formatv("{0:P0}", part / whole).str() : "-";
}

void printRow(llvm::StringRef name, const Counts &counts, double seconds) {
  terminal::outs() << formatv(
      "{0,-28} {1,12:N} {2,8:F0} {3,6} {4,8} {5,7} {6,7}\n", name, counts.executions,
      seconds > 0 ? counts.executions / seconds : 0, percent(counts.valid, counts.executions),
      percent(counts.changed, counts.executions), counts.corpus, counts.proved);
}

void printTargets(const Stats &stats) {
  terminal::outs() << formatv("\n{0,-28} {1,12} {2,8} {3,6} {4,8} {5,7} {6,7}\n", "target",
                              "executions", "a second", "valid", "changed", "corpus", "proved");
  for (const auto &[name, target] : stats.targets)
    printRow(name, target, target.workSeconds);
  if (stats.targets.size() > 1)
    printRow("all", stats, stats.workSeconds);
  terminal::outs() << formatv(
      "Of the time, {0} went on proofs, {1} on new findings and {2} on repeats.\n",
      percent(stats.solverSeconds, stats.workSeconds),
      percent(stats.triageSeconds, stats.workSeconds),
      percent(stats.repeatSeconds, stats.workSeconds));
}

void printCommonest(const llvm::Twine &heading, const Tally &tally) {
  if (tally.empty())
    return;
  std::vector<std::pair<std::string, uint64_t>> rows(tally.begin(), tally.end());
  llvm::stable_sort(rows, [](auto &one, auto &other) { return one.second > other.second; });
  terminal::outs() << "\n" << heading << "\n";
  for (const auto &[message, times] : llvm::ArrayRef(rows).take_front(kMessagesShown))
    terminal::outs() << formatv("{0,9:N}  {1}\n", times, message);
}

std::string remarkOn(const Finding &finding) {
  if (!finding.reduced)
    return " (not reduced)";
  if (finding.verdict.isUnsteady)
    return " (unsteady)";
  return finding.reducesTo.empty() ? "" : " (reduces to " + finding.reducesTo + ")";
}

std::string listSome(llvm::ArrayRef<std::string> names) {
  std::string list = llvm::join(names.take_front(kMessagesShown), ", ");
  if (names.size() > kMessagesShown)
    list += formatv(" and {0} more", names.size() - kMessagesShown);
  return list;
}

void printKnown(const State &state) {
  Tally hits;
  for (const auto &[name, finding] : state.findings)
    if (finding.known)
      hits[finding.knownAs.empty() ? name : finding.knownAs] += state.stats.hitsOf(name);
  std::vector<std::string> names;
  for (const auto &[name, count] : hits)
    names.push_back(name);
  llvm::stable_sort(names, [&](auto &one, auto &other) { return hits[one] > hits[other]; });
  if (!names.empty())
    terminal::outs() << "Known, the commonest first: " << listSome(names) << "\n";
}

void printFindings(const State &state) {
  size_t fresh = countNewFindings(state);
  terminal::outs() << formatv("\nFindings: {0} new, {1} known\n", fresh,
                              state.findings.size() - fresh);
  if (state.options.check.baseline)
    terminal::outs() << "Only a regression against " << state.options.baselineTool << " is new.\n";
  printKnown(state);
  for (const auto &[name, finding] : state.findings) {
    if (finding.known)
      continue;
    terminal::outs() << formatv("{0,9:N}  ", std::max<uint64_t>(1, state.stats.hitsOf(name)));
    llvm::WithColor(terminal::outs(), llvm::raw_ostream::RED) << "new  ";
    terminal::outs() << formatv("  {0,-17}  {1}{2}\n", nameOf(finding.verdict.kind), name,
                                remarkOn(finding));
    if (!finding.resembles.empty())
      terminal::outs() << formatv("{0,37}resembles {1}\n", "", listSome(finding.resembles));
  }
}

} // namespace

size_t countNewFindings(const State &state) {
  return llvm::count_if(state.findings, [](const auto &entry) { return !entry.second.known; });
}

void Console::printOpening() {
  const Options &options = state.options;
  auto names = llvm::map_range(options.targets, [](const auto &target) { return target.name; });
  terminal::errs() << formatv(
      "Fuzzing {0} in MLIR {1} with seed {2} and {3} job{4}{5}.\n",
      options.targets.size() > 4 ? formatv("{0} targets", options.targets.size()).str()
                                 : llvm::join(names, ", "),
      options.mlirVersion, options.seed, options.jobs, options.jobs == 1 ? "" : "s",
      options.seconds || options.runs ? "" : ", until Ctrl-C");
  if (state.earlier.seconds > 0)
    terminal::errs() << formatv("Resuming {0}, with {1} corpus entries and {2} findings.\n",
                                options.folder, state.stats.corpus, state.findings.size());
}

void Console::showStatus() {
  const Stats &stats = state.stats;
  size_t fresh = countNewFindings(state);
  std::string line =
      formatv("{0}  {1:N} runs ({2:F0}/s)  {3} new, {4} known  corpus {5}  valid {6}  changed {7}",
              clockOf(state.elapsed()), stats.executions,
              (stats.executions - state.earlier.executions) / state.elapsed(), fresh,
              state.findings.size() - fresh, stats.corpus, percent(stats.valid, stats.executions),
              percent(stats.changed, stats.executions));
  terminal::showStatus(line);
}

void Console::announce(const Finding &finding) {
  if (finding.known)
    return;
  terminal::showStatus("");
  terminal::errs() << clockOf(state.elapsed()) << "  ";
  llvm::WithColor(terminal::errs(), llvm::raw_ostream::RED) << "new";
  terminal::errs() << formatv("  {0}: {1}{2}\n", nameOf(finding.verdict.kind), finding.name(),
                              remarkOn(finding));
}

void Console::printSummary(size_t unconfirmed) {
  terminal::showStatus("");
  const Stats &stats = state.stats;
  printTargets(stats);
  printCommonest(formatv("{0:N} programs ({1}) were rejected as input, most often with:",
                         stats.rejected, percent(stats.rejected, stats.executions)),
                 stats.rejections);
  printCommonest("nestfuzz's own code failed, which is no finding; any inputs are in " +
                     state.folder.path("faults") + ":",
                 stats.ownFaults);
  if (auto killed = stats.inconclusive.find(kKilledFromOutside); killed != stats.inconclusive.end())
    terminal::outs() << formatv(
        "\nWorkers that were killed from outside, as for want of memory: {0}\n", killed->second);
  for (const TargetState &each : state.targetStates)
    if (each.target.subject == Subject::Pipeline && each.stats.changed == 0 &&
        each.stats.valid >= kEnoughToChange)
      terminal::outs() << formatv(
          "\nThe passes of '{0}' changed no program, so they were not tested.\n", each.target.name);
  if (unconfirmed > 0)
    terminal::outs() << formatv(
        "\nSuspected hangs or blow-ups that a longer run would confirm: {0}\n", unconfirmed);
  terminal::outs() << "\nReport: " << state.folder.path("index.html") << "\n";
  printFindings(state);
  llvm::outs().flush();
}

} // namespace nestfuzz::campaign
