// Makes programs. Everything here is a function of its arguments: a seed decides all.
#pragma once

#include "generators/core/policy.h"
#include "generators/core/rng.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace nestfuzz::generators {

struct Generated {
  /// Holds the function `@f`, and the globals and functions that it uses.
  mlir::OwningOpRef<mlir::ModuleOp> module;
  /// The swarm that was switched on.
  FeatureSet features;
  /// Whether it has the features that the policy requires, and none that it forbids.
  bool isObedient = true;
};

/// A fresh program. It verifies, and is in bounds and free of races by construction. `context` must
/// have the fuzzed dialects loaded.
Generated generate(mlir::MLIRContext &context, const Policy &policy, Rng &rng);

/// Whether `module` keeps the policy's `maxOps` and `maxDivisions`.
bool keepsLimits(mlir::ModuleOp module, const Policy &policy);

/// The features that `module` lacks or has against the policy's word, as far as its ops tell.
FeatureSet findDisobeyed(mlir::ModuleOp module, const Policy &policy);

} // namespace nestfuzz::generators
