// The parts of a campaign's page.
#pragma once

#include "harness/report/folder/finding.h"
#include "harness/report/folder/stats.h"
#include "harness/report/page/html.h"
#include "harness/report/traces.h"

namespace nestfuzz::triage {

/// A finding with what stands beside it in its folder.
struct Entry {
  campaign::Finding finding;
  uint64_t hits = 0;
  Traces traces;
  std::vector<std::string> files;
};

Html renderFinding(const Entry &entry, bool isOpen);
Html renderTraces(const Traces &traces);
Html renderPlots(llvm::ArrayRef<campaign::TimelinePoint> timeline);

/// `980`, `12.3k`, `4.5M`.
std::string formatCount(double count);
/// `45 s`, `10 min`, `2.5 h`.
std::string formatDuration(double seconds);

} // namespace nestfuzz::triage
