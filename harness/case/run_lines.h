// The pipelines that a lit test runs on itself.
#pragma once

#include "harness/case/case.h"

namespace nestfuzz {

struct RunLine {
  /// Where its command starts.
  unsigned line = 0;
  /// As `parseRecipe` takes it. The tools of one pipe count as one.
  std::string pipeline;
  /// It stands behind lit's `not`.
  bool mustFail = false;
};

/// One for each command that sends the file through a tool that is named like `mlir-opt`. Nothing
/// is run, and of lit's substitutions only `%s`, `%S`, `%p` and the file's own are made.
std::vector<RunLine> findRunLines(const Case &input);

} // namespace nestfuzz
