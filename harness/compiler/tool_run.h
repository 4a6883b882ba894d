// Sends programs through an mlir-opt, in as few processes as it can.
#pragma once

#include "harness/process/program.h"

namespace nestfuzz {

struct Tool {
  std::string command;
  /// Come first in each call.
  std::vector<std::string> arguments;

  /// Without a shell. Fails if it cannot be started.
  llvm::Expected<process::ProgramResult> run(llvm::ArrayRef<std::string> flags,
                                             llvm::StringRef input, const process::Limits &limits,
                                             llvm::StringRef progressMark = "") const;
};

struct ToolAnswer {
  enum class Status : uint8_t { Printed, Failed, Died };
  Status status = Status::Printed;
  /// The output, or the first error without its place.
  std::string text;
  process::Death death;
};

/// Runs `tool` with `flags` on each of `programs`, with `limits` for each.
/// Fails if the tool cannot be run at all.
llvm::Expected<std::vector<ToolAnswer>> askTool(const Tool &tool, std::vector<std::string> flags,
                                                llvm::ArrayRef<std::string> programs,
                                                const process::Limits &limits);

} // namespace nestfuzz
