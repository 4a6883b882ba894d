// An mlir-opt exits alike for bad input, a failed pass and invalid output, and does not say which
// pass was running. Only running it again in other ways tells.
#pragma once

#include "harness/compiler/compiled.h"
#include "harness/compiler/tool_run.h"

namespace nestfuzz {

struct ToolFailure {
  std::string program;
  ToolAnswer answer;
  /// Receives the explanation.
  Compiled *result;
};

inline std::string pipelineFlag(const Recipe &recipe) { return "--pass-pipeline=" + recipe.text(); }

/// Says of each of `failures` under `recipe` what the linked MLIR would have said.
llvm::Error explainFailures(const Tool &tool, const Recipe &recipe,
                            std::vector<ToolFailure> failures, const RunOptions &options);

} // namespace nestfuzz
