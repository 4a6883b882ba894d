// trace.json: the memory traces of a finding's witness, cut down to what a reader needs.
#pragma once

#include "llvm/Support/JSON.h"

#include <string>
#include <vector>

namespace nestfuzz::triage {

inline constexpr llvm::StringLiteral kTraceFile = "trace.json";

struct TraceRow {
  /// Such as `read %arg0[2]`; for rows that were left out, how many.
  std::string action;
  std::string value;
  /// The induction values around it, outermost first.
  std::string iteration;
  /// In case.mlir or after.mlir; 0 if the row is no op.
  int64_t line = 0;
  /// Whether the runs part here.
  bool diverges = false;
  /// Transfers, numbered in order of issue.
  std::vector<int64_t> starts, completes;
};

struct Traces {
  /// The arguments and globals on entry, such as `%arg0 = [1, 2]`.
  std::vector<std::string> inputs;
  /// `after` is empty if the subject gave no program.
  std::vector<TraceRow> before, after;
};

llvm::json::Value toJSON(const Traces &traces);
bool fromJSON(const llvm::json::Value &value, Traces &traces, llvm::json::Path path);

} // namespace nestfuzz::triage
