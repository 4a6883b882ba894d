// Reads around the functions that do not parse, so that each costs only itself.
#pragma once

#include "harness/case/source.h"

#include "mlir/IR/SymbolTable.h"

namespace nestfuzz {

/// Whether the text has an op in the custom form of a dialect that is not registered.
bool isForeignSyntax(const ParseFailure &failure);

/// As `parseChunk`, but leaves out the body of each function that holds a failure which `mayLeave`
/// accepts.
llvm::Expected<ParsedChunk>
parseAroundFailures(mlir::MLIRContext &context, const Case &input, const Chunk &chunk,
                    unsigned maxNesting, llvm::function_ref<bool(const ParseFailure &)> mayLeave);

/// Why `function`, or one that it reaches, was left out; nothing if none was.
std::optional<std::string> findUnread(mlir::Operation *function,
                                      mlir::SymbolTableCollection &symbols);

} // namespace nestfuzz
