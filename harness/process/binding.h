// Makes forks cheaper, by binding the symbols of shared libraries before the first.
#pragma once

namespace nestfuzz::process {

/// Otherwise every child looks up the same thousands of MLIR's symbols again. The loader has no
/// call for this, so the program starts anew with `argv`, and the call returns in that process.
void bindAllSymbols(const char **argv);

} // namespace nestfuzz::process
