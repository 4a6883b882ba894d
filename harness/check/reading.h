// Reads a user's file, which may hold what only their own tool understands.
#pragma once

#include "harness/case/source.h"
#include "harness/check/checker.h"

namespace nestfuzz {

/// As `parseChunk`, but a tool under test reads what the linked MLIR cannot, and its verifier has
/// the last word. A function in a syntax that neither helps with is left out.
llvm::Expected<ParsedChunk> readChunk(Workspace &workspace, const Case &input, const Chunk &chunk,
                                      const CheckOptions &options);

enum class Pieces : uint8_t { Parts, Functions };

struct Reprinted {
  /// Without comments and locations, and in a form that the linked MLIR parses.
  std::vector<std::string> programs;
  /// In the compiler's form, for what could not be read.
  std::vector<std::string> errors;
};

/// Each `// -----` part of `input`, or each function with what it reaches. Runs in a child.
Reprinted reprint(Checker &checker, const Case &input, const CheckOptions &options, Pieces pieces);

} // namespace nestfuzz
