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

/// `--ops` and `--load-dialect-plugin`.
class DialectFlags {
public:
  explicit DialectFlags(Command &command);
  /// Call it before making a `Checker`. A plugin that is built for a tool may not load here.
  llvm::Error load(bool withPlugins = true) const;

  llvm::cl::opt<std::string> ops;
  llvm::cl::list<std::string> plugins;
};

/// All of those, and `-p`, `--lower`, `--opt`, `--opt-arg`, `--baseline`, `--load-pass-plugin`,
/// `--oracle` and `--force-oracles`.
class CheckFlags {
public:
  explicit CheckFlags(Command &command);
  /// Also loads the plugins, so call it before making a `Checker`.
  llvm::Expected<CheckOptions> toOptions() const;
  const std::string &baselineTool() const { return baseline; }

private:
  llvm::Error loadPlugins() const;
  llvm::Error openCompilers(CheckOptions &options) const;

  LimitFlags limits;
  DialectFlags dialects;
  llvm::cl::opt<std::string> pipeline, lowering, optTool, baseline;
  llvm::cl::list<std::string> optArguments, plugins;
  llvm::cl::opt<Oracles> oracles;
  llvm::cl::opt<bool> forceOracles;
};

} // namespace nestfuzz::cli
