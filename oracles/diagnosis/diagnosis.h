// Explains a failed comparison from the two traces, and names its cause.
#pragma once

#include "oracles/refinement/comparison.h"
#include "oracles/refinement/verdict.h"

namespace nestfuzz::diagnosis {

struct Explanation {
  /// Built from what moved or vanished and what it conflicted with, never from particulars such
  /// as sizes or positions, so that one cause keeps one name.
  std::string signature;
  Caveat caveat = Caveat::None;
  /// The first is at the op most to blame.
  std::vector<Note> notes;
  /// The rewrite was not legal here, as opposed to legal and badly made.
  bool isIllegal = false;
};

/// Two traced runs on one input, of which the second has a fault or the given differences.
struct Failure {
  Execution before, after;
  std::optional<interpreter::Fault> fault;
  std::vector<Difference> differences;
};

/// Every cause that the traces show, starting with that of the fault or the first difference.
std::vector<Explanation> explain(const Failure &failure);

/// Whether `after` has the ops of `before`, in other places at most.
bool isOnlyMotion(const kernel::Program &before, const kernel::Program &after);

/// A note for each allocation, free, transfer or wait that has left a loop.
std::vector<Note> findEscapedEffects(const kernel::Program &before, const kernel::Program &after);

} // namespace nestfuzz::diagnosis
