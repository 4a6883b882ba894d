// The files that a user names.
#pragma once

#include "harness/case/case.h"

namespace nestfuzz::cli {

/// `path` itself, or for a folder each `.mlir` and `.mlirbc` file under it.
llvm::Expected<std::vector<std::string>> listCases(const std::string &path);

/// As `readCase`, and warns of header lines that have no effect.
llvm::Expected<Case> readUsersCase(llvm::StringRef path, uint64_t maxBytes);

/// `-` is standard output. A regular file is replaced whole or not at all, and keeps its mode and
/// the symbolic links to it. Anything else is written to.
llvm::Error writeFile(llvm::StringRef path, llvm::StringRef text);

/// Closes `stream`, and gives its first failure.
llvm::Error finishFile(llvm::raw_fd_ostream &stream, llvm::StringRef path);

} // namespace nestfuzz::cli
