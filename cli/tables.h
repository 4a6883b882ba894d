// What `deps` and `effects` share: each prints a table for every function.
#pragma once

#include "cli/check_files.h"

namespace nestfuzz::cli {

using Columns = std::vector<std::string>;

/// Such as `4:5 affine.load`.
std::string formatOp(const llvm::json::Object &op);

/// Prints `rows`, which are equally long, in columns and with an empty line after them.
void printAligned(llvm::ArrayRef<Columns> rows);

/// Parses the command line, and checks `subject` on the files that it names.
llvm::Expected<ExitCode> tabulateFiles(Command &command, Subject subject, const Table &table);

} // namespace nestfuzz::cli
