// Changes a program in one place. A seed decides all.
#pragma once

#include "generators/grammar/generator.h"

#include <optional>

namespace nestfuzz::generators {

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

} // namespace nestfuzz::generators
