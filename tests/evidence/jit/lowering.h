// What MLIR's own lowering needs before it can take a program to the host.
#pragma once

#include "mlir/IR/BuiltinOps.h"

namespace nestfuzz::evidence {

/// Replaces DMAs, gpu ops and acc ops, which have no lowering to the host, by copies at their
/// start.
void lowerTransfersToCopies(mlir::ModuleOp module);

/// That, and rewrites what else MLIR cannot lower, or lowers against its own definition. Stack
/// buffers move to the heap, so that a stray store cannot wreck the stack.
void prepareForLowering(mlir::ModuleOp module);

/// Runs MLIR's conversions to the LLVM dialect. They leave in place what they cannot convert.
mlir::LogicalResult lowerToLlvm(mlir::ModuleOp module);

/// Whether it may show vector_to_scf_permuted_mask, bufferize_forall_insert_order or
/// bufferize_partial_transfer of corpus/known.
bool isLoweredWrongly(mlir::ModuleOp module);

} // namespace nestfuzz::evidence
