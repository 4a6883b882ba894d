// Names why a dependence was overlooked, from what its witness has to be like.
#pragma once

#include "oracles/analyses/dependence/conflict.h"
#include "oracles/refinement/verdict.h"

namespace nestfuzz::dependence {

struct Cause {
  /// For a signature.
  llvm::StringRef name;
  /// What sets these dependences apart from the others of their pair.
  Term condition;
  Caveat caveat = Caveat::None;
  /// A clause for users; empty if the name only says what the dependence rests on.
  llvm::StringRef explanation;

  /// Whether the construct itself explains the error, rather than only being there.
  bool isSpecific() const { return !explanation.empty(); }
};

/// Splits the dependences of a pair by cause, so that a known one cannot hide another. The
/// conditions cover every dependence. `conflict` is not plainly false.
llvm::SmallVector<Cause, 3> splitByCause(Conflicts &conflicts, const Pair &pair,
                                         const Conflict &conflict);

} // namespace nestfuzz::dependence
