// MLIR's printers, parsers and verifiers as the subject.
#pragma once

#include "harness/case/printing.h"
#include "oracles/kernel/program.h"

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

namespace nestfuzz::subjects {

/// Prints `module` and parses it back. Fails with the parser's or the verifier's message.
llvm::Expected<mlir::OwningOpRef<mlir::ModuleOp>> roundTrip(mlir::ModuleOp module, Form form);

/// An ill-formed op that the verifier lets through.
struct AcceptedFlaw {
  /// Such as `acc.wait with both kinds of async`.
  std::string description;
  kernel::Stamp stamp;
};

/// Damages copies of the ops under `root` in ways that their documentation forbids.
std::optional<AcceptedFlaw> findAcceptedFlaw(mlir::Operation *root);

} // namespace nestfuzz::subjects
