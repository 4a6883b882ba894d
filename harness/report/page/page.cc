#include "harness/report/page/page.h"

#include "harness/report/page/sections.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

namespace nestfuzz::triage {
namespace {

using llvm::StringRef;

constexpr char kStyle[] =
#include "harness/report/page/style.inc"
    ;

constexpr StringRef kLinkedFiles[] = {"report.md", "case.mlir",   "after.mlir",    "baseline.mlir",
                                      "test.mlir", "runner.mlir", "original.mlir", "finding.json"};
constexpr size_t kMaxTallyRows = 10;

Entry readEntry(const campaign::Folder &folder, const campaign::Stats &stats,
                campaign::Finding finding) {
  std::string directory = folder.findingPath(finding.name()) + "/";
  Entry entry{.hits = stats.hitsOf(finding.name())};
  entry.finding = std::move(finding);
  for (StringRef file : kLinkedFiles)
    if (llvm::sys::fs::exists(directory + file))
      entry.files.push_back(file.str());
  // The traces only illustrate the finding, so the page does without damaged ones.
  if (auto buffer = llvm::MemoryBuffer::getFile(directory + kTraceFile))
    llvm::consumeError(llvm::json::parse<Traces>((*buffer)->getBuffer()).moveInto(entry.traces));
  return entry;
}

std::string formatShare(double part, double whole) {
  return whole > 0 ? llvm::formatv("{0:p0}", part / whole).str() : "–";
}

Html renderHeader(const campaign::Stats &stats, llvm::ArrayRef<Entry> entries) {
  size_t known = llvm::count_if(entries, [](const Entry &entry) { return entry.finding.known; });
  return Html(
      R"(<h1>nestfuzz: {0} new, {1} known</h1><p class="quiet">MLIR {2}{3} · {4} on {5} {6})"
      R"( · {7} programs, {8} valid · seed {9}</p>)",
      entries.size() - known, known, stats.mlirVersion,
      (stats.tool.empty() ? "" : " through " + stats.tool) +
          (stats.baseline.empty() ? "" : " against the baseline " + stats.baseline),
      formatDuration(stats.seconds), stats.jobs, stats.jobs == 1 ? "job" : "jobs",
      formatCount(stats.executions), formatShare(stats.valid, stats.executions), stats.seed);
}

Html renderFindings(llvm::ArrayRef<Entry> entries) {
  Html list("<h2>Findings</h2>");
  for (const Entry &entry : entries)
    list += renderFinding(entry, /*isOpen=*/&entry == entries.begin());
  if (entries.empty())
    list += Html(R"(<p class="quiet">None so far.</p>)");
  return list;
}

Html renderTargets(const campaign::Stats &stats) {
  Html rows;
  for (const auto &[name, target] : stats.targets)
    rows += Html("<tr><td>{0}<td>{1}<td>{2}<td>{3}<td>{4}<td>{5}<td>{6}<td>{7}</tr>", name,
                 formatDuration(target.seconds), formatCount(target.executions),
                 formatShare(target.valid, target.executions),
                 formatShare(target.changed, target.valid), formatCount(target.proved),
                 formatCount(target.corpus), formatShare(target.repeatSeconds, target.workSeconds));
  return Html(
      R"(<h2>Targets</h2><div class="tally"><table><tr><th>Target<th>Time<th>Programs<th>Valid)"
      R"(<th>Changed by the pass<th>Proved<th>Corpus<th>Time on repeats</tr>{0}</table></div>)",
      rows);
}

/// The commonest first.
Html renderTally(StringRef title, const campaign::Tally &tally) {
  if (tally.empty())
    return {};
  std::vector<std::pair<std::string, uint64_t>> counts(tally.begin(), tally.end());
  llvm::stable_sort(counts, [](const auto &a, const auto &b) { return a.second > b.second; });
  Html rows;
  for (const auto &[message, count] : llvm::ArrayRef(counts).take_front(kMaxTallyRows))
    rows += Html("<tr><td>{0}<td>{1}</tr>", message, formatCount(count));
  return Html(R"(<h2>{0}</h2><div class="tally"><table>{1}</table></div>)", title, rows);
}

} // namespace

llvm::Error writePage(const campaign::Folder &folder) {
  auto stats = folder.readStats();
  if (!stats)
    return stats.takeError();
  auto findings = folder.readFindings();
  if (!findings)
    return findings.takeError();
  std::vector<Entry> entries;
  for (campaign::Finding &finding : *findings)
    entries.push_back(readEntry(folder, *stats, std::move(finding)));
  // What is new, likely to have a cause of its own and beyond dispute comes first.
  std::ranges::stable_sort(entries, {}, [](const Entry &entry) {
    return std::tuple(entry.finding.known, !entry.finding.reducesTo.empty(),
                      entry.finding.verdict.caveat != Caveat::None);
  });

  Html body = renderHeader(*stats, entries);
  body += renderPlots(stats->timeline);
  body += renderFindings(entries);
  body += renderTargets(*stats);
  body += renderTally("Faults in nestfuzz itself", stats->ownFaults);
  body += renderTally("Inconclusive", stats->inconclusive);
  body += renderTally("Rejected as input", stats->rejections);
  return folder.write("index.html", std::string(R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>nestfuzz campaign</title>
<style>)") + kStyle + "</style>\n" + body.str() +
                                        "\n</html>\n");
}

} // namespace nestfuzz::triage
