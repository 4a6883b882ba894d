// What every subcommand is given.
#pragma once

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"

namespace nestfuzz::cli {

enum ExitCode : int {
  kSuccess = 0,
  kFinding = 1,
  kBadInput = 2,
  kInconclusive = 3,
  /// What `git bisect run` takes for a commit to skip.
  kCannotTell = 125
};

/// A subcommand declares its options as locals with `llvm::cl::sub(command.options)`, calls
/// `command.parse()`, and returns an exit code. An error is printed and exits with `kBadInput`.
struct Command {
  llvm::cl::SubCommand options;
  llvm::ArrayRef<const char *> arguments;

  llvm::Error parse() const;
};

void printError(llvm::Error error);
/// `message` is in the compiler's form.
void printWarning(llvm::StringRef message);

llvm::Expected<ExitCode> runBisect(Command &command);
llvm::Expected<ExitCode> runCheck(Command &command);
llvm::Expected<ExitCode> runDeps(Command &command);
llvm::Expected<ExitCode> runEffects(Command &command);
llvm::Expected<ExitCode> runFuzz(Command &command);
llvm::Expected<ExitCode> runGen(Command &command);
llvm::Expected<ExitCode> runReduce(Command &command);
llvm::Expected<ExitCode> runReport(Command &command);
llvm::Expected<ExitCode> runRun(Command &command);

} // namespace nestfuzz::cli
