// Runs an external program under time and memory limits, without a shell.
#pragma once

#include "harness/process/child.h"

#include "llvm/Support/Error.h"

namespace nestfuzz::process {

struct ProgramResult {
  std::string output;
  std::string errors;
  /// Meaningful if there was no death.
  int exitCode = 0;
  /// Its `subject` is empty.
  std::optional<Death> death;
};

/// Runs `program`, a path or a name on `PATH`, with `input` as its standard input. The limits cover
/// the processes that it starts too, and none of them outlives it or this process. A program that
/// sleeps as long counts as hung. Each
/// `progressMark` on its standard error restarts the clock. Fails if it cannot be started.
llvm::Expected<ProgramResult> runProgram(llvm::StringRef program,
                                         llvm::ArrayRef<std::string> arguments,
                                         llvm::StringRef input, const Limits &limits,
                                         llvm::StringRef progressMark = "");

} // namespace nestfuzz::process
