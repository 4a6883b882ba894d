// Sends programs through an mlir-opt, in as few processes as it can.
#pragma once

#include "harness/process/child.h"

#include "llvm/Support/Error.h"

namespace nestfuzz {

struct ToolAnswer {
  enum class Status : uint8_t { Printed, Failed, Died };
  Status status = Status::Printed;
  /// The output, or the first error without its place.
  std::string text;
  process::Death death;
};

/// Runs `tool` with `flags` on each of `programs`, without a shell and with `limits` for each.
/// Fails if the tool cannot be run at all.
llvm::Expected<std::vector<ToolAnswer>> askTool(llvm::StringRef tool,
                                                std::vector<std::string> flags,
                                                llvm::ArrayRef<std::string> programs,
                                                const process::Limits &limits);

} // namespace nestfuzz
