// From a file's text to modules, and from their ops back to places in the file.
#pragma once

#include "harness/case/case.h"
#include "oracles/refinement/verdict.h"

#include "mlir/IR/BuiltinOps.h"

namespace nestfuzz {

/// The text between two `// -----` lines.
struct Chunk {
  llvm::StringRef text;
  unsigned linesBefore = 0;

  /// Whether it is a test of `--verify-diagnostics` that must fail.
  bool expectsError() const { return text.contains("expected-error"); }
};

/// At least one chunk; bytecode is never split.
std::vector<Chunk> splitAtMarkers(llvm::StringRef text);

/// The same, but a file that is valid only as a whole is not split, since to `mlir-opt`
/// without `--split-input-file` the marker is a comment like any other.
std::vector<Chunk> splitChunks(mlir::MLIRContext &context, const Case &input, unsigned maxNesting);

struct ParsedChunk {
  mlir::OwningOpRef<mlir::ModuleOp> module;
  /// For each op in pre-order, where it stands in the file.
  std::vector<Place> places;
  /// Why the linked MLIR's verifier refuses the module, in the compiler's form; empty if it does
  /// not.
  std::string complaint;
  /// Whether the bodies of some functions were left out: see `findUnread`.
  bool hasUnread = false;
};

struct ParseFailure {
  /// Into the chunk's text, if that is known.
  std::optional<size_t> offset;
  std::string message;
};

/// Fails, in the compiler's form, on text that does not parse or that nests too deeply.
llvm::Expected<ParsedChunk> parseChunk(mlir::MLIRContext &context, const Case &input,
                                       const Chunk &chunk, unsigned maxNesting,
                                       ParseFailure *failure = nullptr);

} // namespace nestfuzz
