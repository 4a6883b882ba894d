// Output for people. Users' text passes through it, and must not command their terminal.
#pragma once

#include "llvm/Support/raw_ostream.h"

namespace nestfuzz::terminal {

/// With control characters other than tabs and line feeds as `\1B`, which is how MLIR writes them.
std::string escapeControls(llvm::StringRef text);
/// The same, and line feeds too.
std::string escapeLine(llvm::StringRef text);

/// Standard output and standard error, through `escapeControls`.
llvm::raw_ostream &outs();
llvm::raw_ostream &errs();

/// Replaces the last such line, if standard error is a terminal. An empty one clears it.
void showStatus(llvm::StringRef line);

} // namespace nestfuzz::terminal
