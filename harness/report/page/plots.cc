// A campaign's progress over time, as inline SVG.
#include "harness/report/page/sections.h"

namespace nestfuzz::triage {
namespace {

using campaign::TimelinePoint;

constexpr double kWidth = 300, kHeight = 64;

struct Series {
  llvm::StringLiteral title;
  uint64_t TimelinePoint::*value;
};

constexpr Series kSeries[] = {{"Executions", &TimelinePoint::executions},
                              {"Feedback features", &TimelinePoint::features},
                              {"Edges of MLIR", &TimelinePoint::edges},
                              {"Corpus entries", &TimelinePoint::corpus},
                              {"Findings", &TimelinePoint::findings}};

Html renderPlot(llvm::ArrayRef<TimelinePoint> timeline, const Series &series) {
  uint64_t top = 0;
  for (const TimelinePoint &point : timeline)
    top = std::max(top, point.*series.value);
  // Only an instrumented build counts edges.
  if (top == 0 && series.value == &TimelinePoint::edges)
    return {};
  double end = timeline.back().seconds;
  std::string points = llvm::formatv("0,{0:f1}", kHeight);
  for (const TimelinePoint &point : timeline)
    points += llvm::formatv(" {0:f1},{1:f1}", end > 0 ? kWidth * point.seconds / end : kWidth,
                            kHeight - kHeight * (point.*series.value) / std::max<double>(top, 1));
  return Html(
      R"(<figure><figcaption>{0}<b>{1}</b></figcaption>)"
      R"(<svg viewBox="0 0 {2:f0} {3:f0}" preserveAspectRatio="none" role="img" aria-label="{0} over time">)"
      R"(<polygon points="{4} {2:f0},{3:f0}"/><polyline points="{4}"/></svg>)"
      R"(<div class="axis"><span>0</span><span>{5}</span></div></figure>)",
      series.title, formatCount(timeline.back().*series.value), kWidth, kHeight, points,
      formatDuration(end));
}

} // namespace

Html renderPlots(llvm::ArrayRef<TimelinePoint> timeline) {
  if (timeline.empty())
    return {};
  Html plots;
  for (const Series &series : kSeries)
    plots += renderPlot(timeline, series);
  return Html(R"(<section class="plots">{0}</section>)", plots);
}

std::string formatCount(double count) {
  if (count < 1e4)
    return llvm::formatv("{0:f0}", count);
  return count < 1e6 ? llvm::formatv("{0:f1}k", count / 1e3).str()
                     : llvm::formatv("{0:f1}M", count / 1e6).str();
}

std::string formatDuration(double seconds) {
  if (seconds < 120)
    return seconds < 10 ? llvm::formatv("{0:f1} s", seconds).str()
                        : llvm::formatv("{0:f0} s", seconds).str();
  return seconds < 7200 ? llvm::formatv("{0:f0} min", seconds / 60).str()
                        : llvm::formatv("{0:f1} h", seconds / 3600).str();
}

} // namespace nestfuzz::triage
