// Runs a pipeline on a copy of a module, in this process or through an external tool.
#pragma once

#include "harness/check/checker_state.h"

namespace nestfuzz {

struct Pipeline {
  /// In full form.
  std::string text;
  std::vector<subjects::PipelineStep> steps;

  /// Its one pass, or `pipeline`.
  llvm::StringRef name() const {
    return steps.size() == 1 ? llvm::StringRef(steps.front().pass) : "pipeline";
  }
};

struct Transformed {
  /// Null if there is no output that can be read.
  mlir::OwningOpRef<mlir::ModuleOp> module;
  /// Set if there is nothing to judge: a finding, or inconclusive.
  std::optional<Verdict> failure;
  bool isIdentical = false;
};

/// `module` must be stamped. `toolOutcome`, if given, is what the tool already said of it. Fails if
/// the tool cannot be run, or rejects the program or the pipeline.
llvm::Expected<Transformed> transform(ContextState &state, mlir::ModuleOp module,
                                      const Pipeline &pipeline, const CheckOptions &options,
                                      const subjects::ToolOutcome *toolOutcome = nullptr);

} // namespace nestfuzz
