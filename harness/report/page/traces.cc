// The two memory traces side by side, with each transfer drawn from its start to its wait.
#include "harness/report/diff.h"
#include "harness/report/page/sections.h"

namespace nestfuzz::triage {
namespace {

/// Further transfers in flight at once are not drawn.
constexpr size_t kMaxLanes = 6;

class Column {
public:
  explicit Column(llvm::ArrayRef<TraceRow> rows) : rows(rows) {}

  std::vector<std::string> keys() const {
    std::vector<std::string> keys;
    for (const TraceRow &row : rows)
      keys.push_back(row.action);
    return keys;
  }

  /// Call it once for each row of the table, in order.
  Html cells(std::optional<size_t> position) {
    TraceRow row = position ? rows[*position] : TraceRow{};
    llvm::StringRef style = row.diverges ? "diverges" : position ? "" : "void";
    Html value;
    if (!row.value.empty())
      value = Html(" = <b>{0}</b>", row.value);
    return Html(R"(<td class="line {0}">{1}</td><td class="lanes {0}">{2}</td>)"
                R"(<td class="code {0}">{3}{4}<span class="iteration">{5}</span></td>)",
                style, row.line == 0 ? "" : std::to_string(row.line), drawLanes(row), row.action,
                value, row.iteration.empty() ? "" : "(" + row.iteration + ")");
  }

private:
  Html drawLanes(const TraceRow &row) {
    for (int64_t transfer : row.starts)
      if (auto free = llvm::find(lanes, std::nullopt); free != lanes.end())
        *free = transfer;
    Html drawn;
    for (auto [position, lane] : llvm::enumerate(lanes)) {
      if (!lane)
        continue;
      bool completes = llvm::is_contained(row.completes, *lane);
      drawn += Html(R"(<i class="transfer {0}" style="left:{1}px"></i>)",
                    llvm::is_contained(row.starts, *lane) ? "start"
                    : completes                           ? "wait"
                                                          : "pending",
                    5 + 6 * position);
      if (completes)
        lane.reset();
    }
    return drawn;
  }

  llvm::ArrayRef<TraceRow> rows;
  std::array<std::optional<int64_t>, kMaxLanes> lanes;
};

} // namespace

Html renderTraces(const Traces &traces) {
  if (traces.before.empty())
    return {};
  Column before(traces.before), after(traces.after);
  Html rows;
  for (auto [old, now] : align(before.keys(), after.keys()))
    rows += Html("<tr>{0}{1}</tr>", before.cells(old),
                 traces.after.empty() ? Html() : after.cells(now));
  auto head = [](llvm::StringRef title) {
    return Html(R"(<th class="line"></th><th class="lanes"></th><th>{0})"
                R"(<span class="iteration">iteration</span></th>)",
                title);
  };
  return Html(R"(<table class="trace"><tr>{0}{1}</tr>{2}</table>)",
              head("Memory trace of the original"),
              traces.after.empty() ? Html() : head("Memory trace after the pass"), rows);
}

} // namespace nestfuzz::triage
