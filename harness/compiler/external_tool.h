// An external `mlir-opt`, or a downstream compiler's, as the subject.
#pragma once

#include "harness/process/child.h"

#include "llvm/Support/Error.h"

namespace nestfuzz::subjects {

struct ToolOutcome {
  enum class Status : uint8_t {
    /// `text` is the output, in custom form with locations.
    Done,
    /// The tool refused the program or the pipeline as input; `text` is its diagnostic.
    Rejected,
    /// A pass reported failure; `text` is its diagnostic.
    PassFailed,
    /// The tool's verifier refused what a pass made; `text` is its diagnostic.
    InvalidOutput,
    Died,
  };
  Status status = Status::Done;
  std::string text;
  process::Death death;
};

/// Runs `pipeline` on each of `programs` through `tool`, without a shell and under `limits`, in as
/// few processes as it can. Fails if the tool cannot be run at all.
llvm::Expected<std::vector<ToolOutcome>> runExternalTool(llvm::StringRef tool,
                                                         llvm::StringRef pipeline,
                                                         llvm::ArrayRef<std::string> programs,
                                                         const process::Limits &limits);

/// The tool's LLVM version, such as `19.1.7`.
llvm::Expected<std::string> externalToolVersion(llvm::StringRef tool);

} // namespace nestfuzz::subjects
