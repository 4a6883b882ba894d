// The effects oracle: holds what each op declares against what it is seen to do.
#pragma once

#include "oracles/analyses/effects/declaration.h"
#include "oracles/refinement/trace_oracle.h"

#include <map>

namespace nestfuzz::effects {

llvm::StringRef nameOf(Action action);

struct Observation {
  bool hasRun = false;
  /// Each with whether the declaration allows for it.
  std::map<Effect, bool> effects;
};

struct Judgement {
  /// A finding if an op does more than it declares; else `tested`, if some run was defined.
  Verdict verdict;
  /// For each op.
  std::vector<Observation> observations;
};

/// `declarations` has one entry for each op of `program`.
Judgement judge(const kernel::Program &program, llvm::ArrayRef<Declaration> declarations,
                const InputOptions &inputs, RunObserver observe = nullptr);

} // namespace nestfuzz::effects
