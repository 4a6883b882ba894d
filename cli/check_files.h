// The loop over files that `check`, `deps` and `effects` share.
#pragma once

#include "cli/command.h"
#include "harness/check/checker.h"

namespace nestfuzz::cli {

/// The positional paths and `--json`.
class FileFlags {
public:
  explicit FileFlags(Command &command);

  llvm::cl::list<std::string> paths;
  llvm::cl::opt<bool> json;
};

/// Prints the rows of one function's table, of which there is at least one.
using TablePrinter = llvm::function_ref<void(const llvm::json::Array &rows)>;

struct Table {
  /// The key under which `--json` gives a function's rows.
  llvm::StringRef key;
  TablePrinter print;
};

/// Checks each file, each `.mlir` and `.mlirbc` file under each folder, or standard input for `-`,
/// and prints the verdicts. Bad input does not stop the other files.
ExitCode checkFiles(const FileFlags &files, CheckOptions options, const Table &table = {});

} // namespace nestfuzz::cli
