// Makes and mutates programs. Everything here is a function of its arguments: a seed decides all.
#pragma once

#include "generators/policy.h"
#include "generators/rng.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

#include <optional>

namespace nestfuzz::generators {

struct Generated {
  /// Holds the function `@f`, and the globals and functions that it uses.
  mlir::OwningOpRef<mlir::ModuleOp> module;
  /// The swarm that was switched on.
  FeatureSet features;
};

/// A fresh program. It verifies, and is in bounds and free of races by construction. `context` must
/// have the fuzzed dialects loaded.
Generated generate(mlir::MLIRContext &context, const Policy &policy, Rng &rng);

enum class MutationKind : uint8_t {
  Insert,
  Delete,
  Move,
  Wrap,
  Unwrap,
  Rebound,
  Resubscript,
  Retarget,
  Rewire,
  Splice,
};
inline constexpr size_t kNumMutationKinds = static_cast<size_t>(MutationKind::Splice) + 1;

llvm::StringRef nameOf(MutationKind kind);

struct Mutation {
  MutationKind kind;
  /// The swarm that any new code was drawn from.
  FeatureSet features;
};

/// Changes one function of `module`, which must verify and may come from anywhere. The mutant
/// verifies and keeps the policy's limits; most mutants are defined, but only a run can tell.
/// Without a result the module is spoilt and must be thrown away.
std::optional<Mutation> mutate(mlir::ModuleOp module, const Policy &policy, Rng &rng);

/// As `mutate`, by copying a statement or a nest of `donor`, which is in the same context.
std::optional<Mutation> splice(mlir::ModuleOp module, mlir::ModuleOp donor, const Policy &policy,
                               Rng &rng);

/// Whether `module` keeps the policy's `maxOps` and `maxDivisions`.
bool keepsLimits(mlir::ModuleOp module, const Policy &policy);

} // namespace nestfuzz::generators
