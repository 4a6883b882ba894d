// Damages a program in one place. It knows operands, attributes and regions.
#pragma once

#include "generators/core/rng.h"

#include "mlir/IR/BuiltinOps.h"

namespace nestfuzz::evidence {

/// Says what it did, such as `operand of arith.addi`; nothing if it found nothing to do. The result
/// need not verify, nor behave differently.
std::string damage(mlir::ModuleOp module, generators::Rng &rng);

/// An attribute a little unlike `attribute`, which belongs to `op`; null if it knows of none.
mlir::Attribute disturb(mlir::Attribute attribute, mlir::Operation *op, generators::Rng &rng);

} // namespace nestfuzz::evidence
