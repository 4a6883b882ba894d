// The flags shared by the subcommands that check cases.
#pragma once

#include "cli/command.h"
#include "harness/check/checker.h"

namespace nestfuzz::cli {

/// `--timeout`, `--memory-limit`, `--solver-units`, `--max-steps`, `--max-cells`,
/// `--max-file-size` and `--max-nesting`.
class LimitFlags {
public:
  explicit LimitFlags(Command &command);
  llvm::Expected<CheckOptions> toOptions() const;

private:
  llvm::cl::opt<double> timeout;
  llvm::cl::opt<uint64_t> memoryLimit, solverUnits, maxSteps, maxCells, maxFileSize;
  llvm::cl::opt<unsigned> maxNesting;
};

/// The limits, and `-p`, `--opt`, `--baseline`, `--load-pass-plugin`, `--oracle` and
/// `--force-oracles`.
class CheckFlags {
public:
  explicit CheckFlags(Command &command);
  /// Also loads the plugins, so call it before making a `Checker`.
  llvm::Expected<CheckOptions> toOptions() const;
  const std::string &baselineTool() const { return baseline; }

private:
  LimitFlags limits;
  llvm::cl::opt<std::string> pipeline, optTool, baseline;
  llvm::cl::list<std::string> plugins;
  llvm::cl::opt<Oracles> oracles;
  llvm::cl::opt<bool> forceOracles;
};

} // namespace nestfuzz::cli
